package io.sgs.engine.runtime;

import java.util.concurrent.atomic.AtomicReference;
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

  private final AtomicReference<@Nullable Activity> activity = new AtomicReference<>();

  public void show(@Nullable Activity current) {
    activity.lazySet(current);
  }

  public @Nullable Activity activity() {
    return activity.get();
  }
}
