package io.sgs.engine.commit;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The attempts in progress. Joining and leaving take no lock. */
final class RunningAttempts {
  /** Keeps neighbouring threads' slots on different cache lines. */
  private static final int STRIDE = 17;

  private final AtomicReferenceArray<@Nullable Attempt> slots;

  /** There is room for 64 more, which are those that may wait for a shared store. */
  RunningAttempts(int maxAttempts) {
    slots = new AtomicReferenceArray<>(Math.max(128, maxAttempts * 2));
  }

  @SuppressWarnings("deprecation") // Thread.threadId() came after Java 17.
  int add(Attempt attempt) {
    int slot = (int) (Thread.currentThread().getId() * STRIDE % slots.length());
    while (!slots.compareAndSet(slot, null, attempt)) {
      slot = (slot + 1) % slots.length();
    }
    return slot;
  }

  void remove(int slot) {
    slots.lazySet(slot, null);
  }

  void forEach(Consumer<Attempt> action) {
    for (int i = 0; i < slots.length(); i++) {
      Attempt attempt = slots.get(i);
      if (attempt != null) {
        action.accept(attempt);
      }
    }
  }

  /** The attempt with the earliest start, of those that can still commit. */
  @Nullable Attempt oldest() {
    Attempt oldest = null;
    for (int i = 0; i < slots.length(); i++) {
      Attempt attempt = slots.get(i);
      if (attempt != null
          && attempt.abortCause() == null
          && (oldest == null || attempt.start() < oldest.start())) {
        oldest = attempt;
      }
    }
    return oldest;
  }

  /**
   * The earliest start of the attempts that can still commit. Each start is read once, as it may
   * move.
   */
  long earliestStart() {
    long earliest = Long.MAX_VALUE;
    for (int i = 0; i < slots.length(); i++) {
      Attempt attempt = slots.get(i);
      if (attempt != null && attempt.abortCause() == null) {
        earliest = Math.min(earliest, attempt.start());
      }
    }
    return earliest;
  }
}
