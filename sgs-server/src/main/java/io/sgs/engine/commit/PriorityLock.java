package io.sgs.engine.commit;

import io.sgs.engine.store.Version;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Priority for one attempt: until it ends or its time is up, younger transactions may not write
 * what it reads.
 */
public final class PriorityLock {
  private final ReadSet reads;
  private final long deadlineNanos;
  private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();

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
    return nowNanos - deadlineNanos < 0
        && writes.stream().anyMatch(write -> reads.covers(write.key()));
  }

  void end() {
    ended.complete(null);
  }
}
