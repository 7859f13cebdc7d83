package io.sgs.engine.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Comparator;
import java.util.TreeSet;

/** Runs short, non-blocking actions after a delay. They are lost at shutdown. */
public final class Alarms implements Stage {
  /** An action that is waiting. */
  public record Alarm(long dueNanos, long order, Runnable action) {}

  /** Far enough to be never, and near enough not to overflow. */
  private static final long MAX_DELAY_NANOS = Long.MAX_VALUE / 4;

  private final Clock clock;
  private final long originNanos;

  @GuardedBy("this")
  private final TreeSet<Alarm> alarms =
      new TreeSet<>(Comparator.comparingLong(Alarm::dueNanos).thenComparingLong(Alarm::order));

  private final Signal signal;

  @GuardedBy("this")
  private long added;

  public Alarms(Platform platform) {
    this.clock = platform;
    this.originNanos = platform.nanoTime();
    this.signal = platform.startStage("alarms", this);
  }

  public Alarm after(long delayNanos, Runnable action) {
    Alarm alarm;
    boolean earliest;
    synchronized (this) {
      alarm = new Alarm(now() + Math.min(delayNanos, MAX_DELAY_NANOS), added++, action);
      alarms.add(alarm);
      earliest = alarms.first().order == alarm.order;
    }
    if (earliest) {
      signal.wake();
    }
    return alarm;
  }

  /** Returns false if it is too late, and the action runs or has run. */
  public synchronized boolean cancel(Alarm alarm) {
    return alarms.remove(alarm);
  }

  @Override
  public long step() {
    Alarm next;
    synchronized (this) {
      if (alarms.isEmpty()) {
        return IDLE;
      }
      next = alarms.first();
      long delay = next.dueNanos - now();
      if (delay > 0) {
        return delay;
      }
      alarms.pollFirst();
    }
    next.action.run();
    return 0;
  }

  private long now() {
    return clock.nanoTime() - originNanos;
  }
}
