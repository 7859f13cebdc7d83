package io.sgs.engine.runtime;

import java.util.Comparator;
import java.util.PriorityQueue;

/** Runs short, non-blocking actions after a delay. They are lost at shutdown. */
public final class Alarms implements Stage {
  private record Alarm(long dueNanos, long order, Runnable action) {}

  /** Far enough to be never, and near enough not to overflow. */
  private static final long MAX_DELAY_NANOS = Long.MAX_VALUE / 4;

  private final Clock clock;
  private final long originNanos;
  private final PriorityQueue<Alarm> alarms =
      new PriorityQueue<>(
          Comparator.comparingLong(Alarm::dueNanos).thenComparingLong(Alarm::order));
  private final Signal signal;
  private long added; // guarded by this, like alarms

  public Alarms(Platform platform) {
    this.clock = platform;
    this.originNanos = platform.nanoTime();
    this.signal = platform.startStage("alarms", this);
  }

  public void after(long delayNanos, Runnable action) {
    boolean earliest;
    synchronized (this) {
      var alarm = new Alarm(now() + Math.min(delayNanos, MAX_DELAY_NANOS), added++, action);
      alarms.add(alarm);
      earliest = alarms.element().order == alarm.order;
    }
    if (earliest) {
      signal.wake();
    }
  }

  @Override
  public long step() {
    Alarm next;
    synchronized (this) {
      next = alarms.peek();
      if (next == null) {
        return IDLE;
      }
      long delay = next.dueNanos - now();
      if (delay > 0) {
        return delay;
      }
      alarms.remove();
    }
    next.action.run();
    return 0;
  }

  private long now() {
    return clock.nanoTime() - originNanos;
  }
}
