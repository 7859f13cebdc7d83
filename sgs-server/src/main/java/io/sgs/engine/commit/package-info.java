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
 *
 * <p>The writer is the {@code BatchWriter}. What a store's refusal takes back is an {@code
 * Undoing}, and what other nodes send to this one comes through the {@code Mailbox}.
 */
@NullMarked
package io.sgs.engine.commit;

import org.jspecify.annotations.NullMarked;
