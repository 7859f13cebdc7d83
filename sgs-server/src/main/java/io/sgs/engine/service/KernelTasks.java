package io.sgs.engine.service;

import io.sgs.app.TaskRejectedException;
import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.Clock;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts and times the tasks of both schedulers, from when they are accepted until they end. */
final class KernelTasks {
  /** Later than this is never, and sums of a few such delays in nanoseconds cannot overflow. */
  private static final long MAX_DELAY_MILLIS = TimeUnit.DAYS.toMillis(50 * 365);

  private final Clock clock;
  private final Alarms alarms;
  private final int limit;
  private final AtomicInteger count = new AtomicInteger();
  private volatile boolean stopped;

  KernelTasks(Clock clock, Alarms alarms, int limit) {
    this.clock = clock;
    this.alarms = alarms;
    this.limit = limit;
  }

  static long toNanos(String what, long millis) {
    if (millis < 0) {
      throw new IllegalArgumentException(
          "A task's %s cannot be negative, and this one is %d ms.".formatted(what, millis));
    }
    return TimeUnit.MILLISECONDS.toNanos(Math.min(millis, MAX_DELAY_MILLIS));
  }

  void checkRoom() {
    if (count.get() >= limit) {
      throw new TaskRejectedException(
          "Services have %d tasks waiting or running, the limit. Schedule fewer, or raise sgs.service.queue.max."
              .formatted(limit));
    }
  }

  void accepted() {
    count.incrementAndGet();
  }

  void ended() {
    count.decrementAndGet();
  }

  long nowNanos() {
    return clock.nanoTime();
  }

  /**
   * Moves a start time to the monotonic clock, where setting the system's clock cannot reach it.
   */
  long dueNanos(long startMillis) {
    long now = clock.wallMillis();
    return nowNanos() + toNanos("start", Math.max(now, startMillis) - now);
  }

  Alarms.Alarm at(long dueNanos, Runnable action) {
    return alarms.after(dueNanos - nowNanos(), action);
  }

  boolean cancel(Alarms.Alarm alarm) {
    return alarms.cancel(alarm);
  }

  void stop() {
    stopped = true;
  }

  boolean isStopped() {
    return stopped;
  }
}
