package io.sgs.testkit;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that runs the engine and the game, while the test's waits. A test's own stack is
 * too small for the most deeply nested objects that a server can load.
 */
final class GameThread implements AutoCloseable {
  private static final long STACK_BYTES = 8 << 20;

  private final ExecutorService executor = Executors.newSingleThreadExecutor(this::newThread);
  private volatile @Nullable Thread thread;

  <T extends @Nullable Object> T call(Supplier<T> work) {
    if (isCurrent()) {
      throw new IllegalStateException(
          "Game code and transactions cannot use the test server or its players. Use them from the test.");
    }
    try {
      return executor.submit(work::get).get();
    } catch (ExecutionException failed) {
      Throwables.throwIfUnchecked(requireNonNull(failed.getCause()));
      throw new AssertionError(failed);
    } catch (InterruptedException timedOut) {
      Thread.currentThread().interrupt();
      var stuck = new AssertionError("The test was interrupted while the game was at this point.");
      Thread game = thread;
      if (game != null) {
        stuck.setStackTrace(game.getStackTrace());
      }
      close();
      throw stuck;
    }
  }

  /** Runs work when the thread is next free, unless the test has ended by then. */
  void post(Runnable work) {
    try {
      executor.execute(work);
    } catch (RejectedExecutionException ended) {
      // Nothing is left for it to act on.
    }
  }

  boolean isCurrent() {
    return Thread.currentThread() == thread;
  }

  boolean isClosed() {
    return executor.isShutdown();
  }

  @Override
  public void close() {
    executor.shutdownNow();
  }

  private Thread newThread(Runnable body) {
    var created = new Thread(null, body, "sgs-test-game", STACK_BYTES);
    created.setDaemon(true);
    thread = created;
    return created;
  }
}
