/**
 * Durable tasks. Each is a box, which holds the task or a reference to it, and a {@link
 * io.sgs.engine.task.Timer} in an index by due time.
 *
 * <pre>
 * schedule -[release]-> TimerQueue <-[writer]- the index, a page at a time
 *                           +-[timer thread]-> TaskRun -> scheduler
 * </pre>
 */
@NullMarked
package io.sgs.engine.task;

import org.jspecify.annotations.NullMarked;
