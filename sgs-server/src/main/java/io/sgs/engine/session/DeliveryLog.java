package io.sgs.engine.session;

import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Signal;
import java.util.concurrent.atomic.LongAdder;

/**
 * The part in memory of the log of all that is reliably sent to resumable sessions: how far it has
 * been dispatched, and how much memory its unacknowledged messages take. Thread-safe.
 */
public final class DeliveryLog {
  private final Clock clock;
  private final long budgetBytes;
  private final Signal sweep;
  private final LongAdder heldBytes = new LongAdder();
  private volatile long dispatched; // Only effects write it.
  private volatile boolean sweepIsIdle;

  /** {@code sweep} is woken when the budget is spent, and as {@link #idleAt} says. */
  public DeliveryLog(Clock clock, long budgetBytes, Signal sweep) {
    this.clock = clock;
    this.budgetBytes = budgetBytes;
    this.sweep = sweep;
  }

  LoggedMessage at(long position, Outbound message) {
    return new LoggedMessage(position, message, clock.nanoTime(), false);
  }

  /** As {@link #at}, for what was read back from a stored log. */
  public LoggedMessage recoveredAt(long position, Outbound message) {
    return new LoggedMessage(position, message, clock.nanoTime(), true);
  }

  void dispatched(long position) {
    dispatched = position;
    if (sweepIsIdle || excessBytes() > 0) {
      sweepIsIdle = false;
      sweep.wake();
    }
  }

  /** Everything up to here is kept for its recipients, or acknowledged by them. */
  long dispatched() {
    return dispatched;
  }

  /** By how much the unacknowledged messages are over the budget that they share. */
  long excessBytes() {
    return heldBytes.sum() - budgetBytes;
  }

  /** Returns whether the log ends at {@code position}. If so, its next item wakes the sweep. */
  boolean idleAt(long position) {
    sweepIsIdle = true; // This comes first, so an item that comes meanwhile is seen or wakes it.
    return dispatched == position;
  }

  void hold(long bytes) {
    heldBytes.add(bytes);
  }
}
