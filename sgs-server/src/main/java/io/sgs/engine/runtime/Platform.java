package io.sgs.engine.runtime;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everything that makes one run of the engine differ from another. */
public interface Platform extends Clock, AutoCloseable {
  long randomSeed();

  /** How many threads can run at once. */
  default int cores() {
    return 1;
  }

  /** Whether a developer is at hand, who may mend a fault within seconds. */
  default boolean isInDevelopment() {
    return !longestPause().isZero();
  }

  /** For how long a debugger may keep the whole server silent. Clients are told to wait so long. */
  default Duration longestPause() {
    return Duration.ZERO;
  }

  /** Steps {@code stage} from now until this platform closes. */
  Signal startStage(String name, Stage stage);

  /** Starts running game code. Signal after adding work to the source. */
  Signal startWorkers(WorkSource source, int threads, int maxStuck);

  /** Whether its stages and pools run on threads of their own, and so go on while one blocks. */
  default boolean hasThreads() {
    return false;
  }

  /**
   * Runs something that blocks. If the caller is a worker, another takes its place meanwhile. That
   * may start a thread, so the caller limits how many do this at once.
   */
  default <T extends @Nullable Object> T withStandIn(Supplier<T> wait) {
    return wait.get();
  }

  /**
   * Whether its clock is the real one. Then a watchdog expires an attempt that passes its time
   * limit, within milliseconds.
   */
  default boolean keepsRealTime() {
    return false;
  }

  /**
   * Returns a pool for code that may block. It throws {@code RejectedExecutionException} past
   * {@code maxQueued}.
   */
  Executor startPool(String name, int threads, int maxQueued);

  /**
   * Lets the engine run until {@code condition} holds, and returns false if the time ran out first.
   */
  boolean await(BooleanSupplier condition, Duration timeout);

  /**
   * Lets the engine run until {@code future} is done, and throws as {@link CompletableFuture#join}
   * does.
   */
  <T extends @Nullable Object> T join(CompletableFuture<T> future);

  /** Makes another build's loader the context class loader of the engine's threads. */
  default void replaceGameLoader(ClassLoader loader) {}

  /** Runs game code under its own build's loader, whichever build is serving meanwhile. */
  default <T extends @Nullable Object> T callWith(ClassLoader loader, Callable<T> code)
      throws Exception {
    return code.call();
  }

  /** Sets who hears of an exception that escapes the engine, after which it cannot go on. */
  void onFatal(Consumer<Throwable> handler);

  /** Stops all stages and pools. Game code that is running is left to itself. */
  @Override
  void close();
}
