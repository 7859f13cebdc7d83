package io.sgs.testkit;

import io.sgs.engine.runtime.ManualPlatform;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.Stage;
import io.sgs.engine.runtime.WorkSource;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link ManualPlatform} on the game thread. A service may call the engine from threads of
 * its own; what they set off is handed over, and runs as soon as the game thread is free.
 */
final class ConfinedPlatform implements Platform {
  private final ManualPlatform manual;
  private final GameThread thread;
  private final Failures failures;
  private boolean frozen; // game thread only

  ConfinedPlatform(ManualPlatform manual, GameThread thread, Failures failures) {
    this.manual = manual;
    this.thread = thread;
    this.failures = failures;
  }

  void runUntilIdle() {
    manual.runUntilIdle();
  }

  /** From now on other threads set nothing off. */
  void freeze() {
    frozen = true;
  }

  @Override
  public long nanoTime() {
    return manual.nanoTime();
  }

  @Override
  public long wallMillis() {
    return manual.wallMillis();
  }

  @Override
  public long randomSeed() {
    return manual.randomSeed();
  }

  @Override
  public Signal startStage(String name, Stage stage) {
    return confine(manual.startStage(name, stage));
  }

  @Override
  public Signal startWorkers(WorkSource source, int threads, int maxStuck) {
    return confine(manual.startWorkers(source, threads, maxStuck));
  }

  @Override
  public Executor startPool(String name, int threads, int maxQueued) {
    Executor pool = manual.startPool(name, threads, maxQueued);
    return job -> onGameThread(() -> pool.execute(job));
  }

  @Override
  public boolean await(BooleanSupplier condition, Duration timeout) {
    return manual.await(condition, timeout);
  }

  @Override
  public <T extends @Nullable Object> T join(CompletableFuture<T> future) {
    return thread.isCurrent() ? manual.join(future) : future.join();
  }

  @Override
  public void onFatal(Consumer<Throwable> handler) {
    manual.onFatal(handler);
  }

  @Override
  public void close() {
    manual.close();
  }

  private Signal confine(Signal signal) {
    Runnable wake = signal::wake;
    return () -> onGameThread(wake);
  }

  private void onGameThread(Runnable action) {
    if (thread.isCurrent()) {
      action.run();
      return;
    }
    thread.post(
        () -> {
          try {
            action.run();
            if (!frozen) {
              manual.runUntilIdle();
            }
          } catch (RuntimeException | Error failure) {
            failures.failed("Work from another thread", failure);
          }
        });
  }
}
