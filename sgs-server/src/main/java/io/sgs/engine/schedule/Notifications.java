package io.sgs.engine.schedule;

import io.sgs.engine.commit.Effect;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.txn.Transaction;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;

/**
 * Does for effects what they may not do themselves, which is to call game code or to log. It does
 * so in order, on a thread of its own.
 */
public final class Notifications {
  private static final int MAX_QUEUED = 1 << 20;

  private record Queue(Notifications target, String what, Runnable action) implements Effect {
    @Override
    public void apply() {
      target.run(what, action);
    }
  }

  private final Executor thread;
  private final GameFailures failures;

  public Notifications(Platform platform, GameFailures failures) {
    this.thread = platform.startPool("notify", 1, MAX_QUEUED);
    this.failures = failures;
  }

  /** Queues {@code action}. If that throws, the failure is reported as that of {@code what}. */
  public void run(String what, Runnable action) {
    run(() -> what, action);
  }

  /** As {@link #run(String, Runnable)}, where describing the action may call game code too. */
  public void run(Supplier<String> what, Runnable action) {
    try {
      thread.execute(
          () -> {
            try {
              action.run();
            } catch (RuntimeException
                | LinkageError
                | AssertionError
                | StackOverflowError failure) {
              failures.failed(what.get(), failure);
            }
          });
    } catch (RejectedExecutionException full) {
      failures.failed("Queueing a notification", full);
    }
  }

  /** As {@link #run}, once the transaction is durable. */
  public void runOnRelease(Transaction txn, String what, Runnable action) {
    txn.attempt().add(new Queue(this, what, action));
  }

  /** Reports a failure of game code, if the transaction becomes durable. */
  public void reportOnRelease(Transaction txn, String what, Throwable failure) {
    runOnRelease(txn, what, () -> failures.failed(what, failure));
  }

  /** As {@link #reportOnRelease}, for a failure after which the work is tried again. */
  public void reportRetryOnRelease(Transaction txn, String what, Throwable failure) {
    runOnRelease(txn, what, () -> failures.willRetry(what, failure));
  }
}
