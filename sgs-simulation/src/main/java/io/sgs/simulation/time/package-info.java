/**
 * Threads and clocks, on one thread. Whatever would be a thread is an {@link
 * io.sgs.simulation.time.Actor}, and the {@link io.sgs.simulation.time.Timeline} picks which steps
 * next. A step may let others run in its middle, which is how transactions overlap. A reload waits
 * for such steps to end, so it runs in a {@link io.sgs.simulation.time.Coroutine}.
 */
@NullMarked
package io.sgs.simulation.time;

import org.jspecify.annotations.NullMarked;
