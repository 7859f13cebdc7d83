/**
 * Serializable transactions over keys and bytes.
 *
 * <pre>
 * Attempt -[worker]-> CommitLog.commit -> open batch -[writer]-> Store -> effects, in commit order
 *    ^                      |
 *    +-- Versions: overlay <+, then cache, then store
 * </pre>
 *
 * Read {@link io.sgs.engine.commit.CommitLog} first.
 */
@NullMarked
package io.sgs.engine.commit;

import org.jspecify.annotations.NullMarked;
