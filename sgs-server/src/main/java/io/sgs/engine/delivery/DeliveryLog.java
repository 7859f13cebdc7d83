package io.sgs.engine.delivery;

import io.sgs.engine.commit.Attempt;
import io.sgs.engine.commit.LogEntry;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Signal;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;

/**
 * The one log of all that is reliably sent to resumable sessions, in commit order. A broadcast is
 * in it once. A position holds the boot's number in its high bits, so none is ever used twice.
 */
public final class DeliveryLog {
  private final Clock clock;
  private final long budgetBytes;
  private final LongAdder heldBytes = new LongAdder();

  private long recovered; // set before any transaction
  private volatile long released; // written by effects
  private volatile boolean sweepIsIdle;
  private volatile Signal sweep = Signal.NONE;

  public DeliveryLog(Clock clock, long budgetBytes) {
    this.clock = clock;
    this.budgetBytes = budgetBytes;
  }

  /**
   * Stores {@code item} with the attempt, and once that is durable has {@code deliver} hand it to
   * its recipients, given its position.
   */
  public void append(Attempt attempt, Item item, LongConsumer deliver) {
    LogEntry entry = attempt.logEntry();
    int index = entry.size();
    attempt.onRelease(
        () -> {
          long position = entry.positionOf(index);
          deliver.accept(position);
          released = position;
          if (sweepIsIdle || excessBytes() > 0) {
            sweepIsIdle = false;
            sweep.wake();
          }
        },
        item.storedBytes() * 2);
    item.writeTo(entry.add(item.storedBytes()));
  }

  public Logged at(long position, Outbound message) {
    return new Logged(position, message, clock.nanoTime());
  }

  /** Everything up to here has reached its recipients' queues. */
  public long released() {
    return released;
  }

  /** By how much the recipients' queues are over the budget that they share. */
  public long excessBytes() {
    return heldBytes.sum() - budgetBytes;
  }

  /** {@code signal} is woken when the budget is spent, and as {@link #idleAt} says. */
  public void sweptBy(Signal signal) {
    sweep = signal;
  }

  /** Returns whether the log ends at {@code position}. If so, its next item wakes the sweep. */
  public boolean idleAt(long position) {
    sweepIsIdle = true; // first, so that an item released meanwhile is either seen or wakes it
    return released == position;
  }

  void recoveredThrough(long position) {
    recovered = position;
    released = position;
  }

  /** Whether {@code message} was loaded at boot. */
  boolean isRecovered(Logged message) {
    return message.position() <= recovered;
  }

  void hold(long bytes) {
    heldBytes.add(bytes);
  }
}
