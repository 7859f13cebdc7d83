package io.sgs.engine.commit;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.store.Version;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Priority for one attempt: until it ends or its time is up, younger transactions may not write
 * what it reads.
 */
public final class PriorityLock {
  private final ReadSet reads;
  private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();

  // The attempt's worker writes these, and those who commit read them.
  private volatile long deadlineNanos;
  private volatile boolean paused;

  PriorityLock(ReadSet reads, long deadlineNanos) {
    this.reads = reads;
    this.deadlineNanos = deadlineNanos;
  }

  /** Runs {@code action} when the lock ends, or now if it has. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits on the action.
  public void afterwards(Runnable action) {
    ended.thenRun(action);
  }

  boolean blocks(List<Version> writes, long nowNanos) {
    return (paused || nowNanos - deadlineNanos < 0)
        && writes.stream().anyMatch(write -> reads.covers(write.key()));
  }

  /** Runs {@code wait}, and puts off the deadline by the time that it takes. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Only one thread writes.
  <T extends @Nullable Object> T pausedDuring(Supplier<T> wait, Clock clock) {
    long beganNanos = clock.nanoTime();
    paused = true;
    try {
      return wait.get();
    } finally {
      deadlineNanos += clock.nanoTime() - beganNanos;
      paused = false;
    }
  }

  void end() {
    ended.complete(null);
  }
}
