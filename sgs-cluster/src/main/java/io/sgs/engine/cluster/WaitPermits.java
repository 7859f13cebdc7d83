package io.sgs.engine.cluster;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Limits how many attempts wait for the store with a stand-in, as each takes a thread. */
final class WaitPermits {
  /** How badly an attempt needs to wait in place. Some permits are kept for the greater needs. */
  enum Need {
    CHEAP_TO_REPEAT,
    DEAR_TO_REPEAT,
    /** Suspensions have not got it through, so it goes on only with a permit. */
    STARVING
  }

  private final int count;

  @GuardedBy("this")
  private int taken;

  /** It is empty unless some permit is taken, so each of these is woken in the end. */
  @GuardedBy("this")
  private final Queue<CompletableFuture<@Nullable Void>> starving = new ArrayDeque<>();

  WaitPermits(int count) {
    this.count = count;
  }

  synchronized boolean tryTake(Need need) {
    int limit =
        switch (need) {
          case CHEAP_TO_REPEAT -> count / 2;
          case DEAR_TO_REPEAT -> count - count / 4;
          case STARVING -> count;
        };
    if (taken >= limit) {
      return false;
    }
    taken++;
    return true;
  }

  /** Completes when it is worth trying again. No permit is set aside, as the event may be late. */
  synchronized CompletableFuture<?> whenOneIsFree() {
    var free = new CompletableFuture<@Nullable Void>();
    if (taken < count) {
      free.complete(null);
    } else {
      starving.add(free);
    }
    return free;
  }

  void giveBack() {
    var woken = new ArrayList<CompletableFuture<@Nullable Void>>();
    synchronized (this) {
      taken--;
      // Those that were woken earlier may have needed no permit after all, and so give none back.
      while (!starving.isEmpty() && (taken == 0 || woken.size() < count - taken)) {
        woken.add(starving.remove());
      }
    }
    woken.forEach(free -> free.complete(null));
  }
}
