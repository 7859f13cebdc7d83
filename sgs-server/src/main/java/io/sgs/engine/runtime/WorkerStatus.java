package io.sgs.engine.runtime;

import org.jspecify.annotations.Nullable;

/** Shows the watchdog what one worker is doing. */
public final class WorkerStatus {
  /** One attempt at a transaction. Its methods are called from the watchdog's thread. */
  public interface Activity {
    long startedNanos();

    long limitNanos();

    /** Dooms the attempt, so that it stops holding back other transactions. */
    void expire();

    String describe();
  }

  private volatile @Nullable Activity activity;

  public void show(@Nullable Activity current) {
    activity = current;
  }

  public @Nullable Activity activity() {
    return activity;
  }
}
