package io.sgs.engine.service;

import com.google.common.util.concurrent.MoreExecutors;
import io.sgs.auth.Identity;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.txn.Owner;
import io.sgs.kernel.TaskScheduler;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Runs tasks on the service pool, outside transactions. */
final class BlockingScheduler extends KernelScheduler implements TaskScheduler {
  private static final ThreadLocal<@Nullable Identity> OWNER = new ThreadLocal<>();

  private final Executor pool;
  private final GameFailures failures;

  BlockingScheduler(KernelTasks tasks, Executor pool, GameFailures failures) {
    super(tasks);
    this.pool = pool;
    this.failures = failures;
  }

  Identity currentOwner() {
    Identity owner = OWNER.get();
    return owner == null ? Owner.SYSTEM_IDENTITY : owner;
  }

  @Override
  Runner newSequence() {
    Executor sequence = MoreExecutors.newSequentialExecutor(pool);
    return (task, wanted, done) -> {
      try {
        sequence.execute(
            () -> {
              if (wanted.getAsBoolean()) {
                run(task);
              }
              done.run();
            });
      } catch (RejectedExecutionException closed) {
        done.run();
      }
    };
  }

  private void run(KernelTask task) {
    Identity outer = OWNER.get(); // On one thread, a task that waits runs others meanwhile.
    OWNER.set(task.owner());
    try {
      task.body().run();
    } catch (OutOfMemoryError exhausted) {
      throw exhausted;
    } catch (Throwable failure) {
      failures.failed(task.describe(), failure);
    } finally {
      OWNER.set(outer);
    }
  }
}
