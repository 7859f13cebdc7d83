package io.sgs.engine.service;

import com.google.common.util.concurrent.MoreExecutors;
import io.sgs.app.ResourceUnavailableException;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.service.TransactionListener;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Tells listeners how their transactions ended, in order and off the writer's thread. A slow
 * listener therefore holds up only transactions that have listeners, and those only past the limit.
 */
final class Completions {
  private final Executor sequence;
  private final int limit;
  private final GameFailures failures;
  private final AtomicInteger waiting = new AtomicInteger();

  Completions(Executor pool, int limit, GameFailures failures) {
    this.sequence = MoreExecutors.newSequentialExecutor(pool);
    this.limit = limit;
    this.failures = failures;
  }

  void checkRoom() {
    if (waiting.get() >= limit) {
      throw new ResourceUnavailableException(
          "The listeners of %d transactions are waiting for afterCompletion, the limit. Make that method quicker, or raise sgs.service.queue.max."
              .formatted(limit));
    }
  }

  void tell(List<TransactionListener> listeners, boolean committed) {
    waiting.incrementAndGet();
    try {
      sequence.execute(
          () -> {
            listeners.forEach(listener -> tell(listener, committed));
            waiting.decrementAndGet();
          });
    } catch (RejectedExecutionException closed) {
      waiting.decrementAndGet();
    }
  }

  private void tell(TransactionListener listener, boolean committed) {
    try {
      listener.afterCompletion(committed);
    } catch (OutOfMemoryError exhausted) {
      throw exhausted;
    } catch (Throwable failure) {
      failures.failed("afterCompletion of " + nameOf(listener), failure);
    }
  }

  private static String nameOf(TransactionListener listener) {
    try {
      return listener.getTypeName();
    } catch (RuntimeException broken) {
      return listener.getClass().getName();
    }
  }

  boolean isIdle() {
    return waiting.get() == 0;
  }
}
