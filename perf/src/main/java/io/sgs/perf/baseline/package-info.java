/**
 * Servers to compare with: the same framing and messages, with no transactions and no store. {@link
 * io.sgs.perf.baseline.NettyBaseline} is the ceiling; {@link io.sgs.perf.baseline.ThreadsBaseline}
 * gives each connection a thread. Both play {@link io.sgs.perf.baseline.Rules} on a {@code Peer}.
 */
@NullMarked
package io.sgs.perf.baseline;

import org.jspecify.annotations.NullMarked;
