/**
 * Runs each {@link io.sgs.engine.schedule.Event} as a transaction, again and again until it
 * commits.
 *
 * <pre>
 * event -[any thread]-> SerialQueue -> ReadyQueue -[worker]-> EventRunner -> commit log
 * </pre>
 *
 * Read {@link io.sgs.engine.schedule.Scheduler} first.
 */
@NullMarked
package io.sgs.engine.schedule;

import org.jspecify.annotations.NullMarked;
