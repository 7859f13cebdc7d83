package io.sgs.engine.commit;

import io.sgs.engine.store.Version;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Priority for one attempt: until it ends or its time is up, younger transactions may not write
 * what it reads.
 */
public final class Claim {
  private final Footprint footprint;
  private final long deadlineNanos;
  private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();

  Claim(Footprint footprint, long deadlineNanos) {
    this.footprint = footprint;
    this.deadlineNanos = deadlineNanos;
  }

  /** Runs {@code action} when the claim ends, or now if it has. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits on the action.
  public void afterwards(Runnable action) {
    ended.thenRun(action);
  }

  boolean blocks(List<Version> writes, long nowNanos) {
    return nowNanos - deadlineNanos < 0
        && writes.stream().anyMatch(write -> footprint.covers(write.key()));
  }

  void end() {
    ended.complete(null);
  }
}
