/**
 * Serializable transactions over keys and bytes.
 *
 * <pre>
 * Attempt -[worker]-> CommitLog.commit -> open batch -[writer]-> Store -> each Effect, in order
 *    ^                      |
 *    +------ Versions <-----+
 * </pre>
 *
 * Read {@link io.sgs.engine.commit.CommitLog} first; it opens with the design. The writer is the
 * {@code BatchWriter}, and {@code Admission} decides how much work may run ahead of it.
 */
@NullMarked
package io.sgs.engine.commit;

import org.jspecify.annotations.NullMarked;
