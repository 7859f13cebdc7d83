package io.sgs.perf.generator;

import org.jspecify.annotations.Nullable;

/** Something that a shard does at a set time. It is in the shard's wheel at most once. */
public abstract class Alarm {
  protected static final long NEVER = -1;

  @Nullable Alarm next;
  long dueNanos;

  /**
   * Runs on the shard's thread.
   *
   * @param dueNanos the start of the millisecond in which this was due
   * @return the nanoseconds from this ringing to the next, or {@link #NEVER}
   */
  protected abstract long ring(long dueNanos);
}
