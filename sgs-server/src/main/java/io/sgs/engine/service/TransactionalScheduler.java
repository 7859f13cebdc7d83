package io.sgs.engine.service;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.sgs.auth.Identity;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.Event;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.schedule.SerialQueue;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import io.sgs.kernel.KernelRunnable;
import io.sgs.kernel.TransactionScheduler;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs tasks as transactions, on the game's workers. */
final class TransactionalScheduler extends KernelScheduler implements TransactionScheduler {
  private final Scheduler scheduler;
  private final Consumer<Call<?>> caller;

  TransactionalScheduler(KernelTasks tasks, Scheduler scheduler, Consumer<Call<?>> caller) {
    super(tasks);
    this.scheduler = scheduler;
    this.caller = caller;
  }

  @Override
  Runner newSequence() {
    SerialQueue queue = scheduler.newQueue();
    return (task, wanted, done) -> queue.add(new Run(task, wanted, done));
  }

  @Override
  public void runTask(KernelRunnable task, Identity owner) throws Exception {
    var checked = KernelTask.of(task, owner);
    if (Transaction.currentOrNull() != null) {
      task.run();
      return;
    }
    try {
      caller.accept(
          new Call<>(
              checked.describe(),
              Owner.of(owner),
              true,
              txn -> {
                task.run();
                return true;
              }));
    } catch (CompletionException failed) {
      Throwable cause = requireNonNull(failed.getCause());
      Throwables.throwIfUnchecked(cause);
      throw cause instanceof Exception exception ? exception : failed;
    }
  }

  private static final class Run extends Event {
    private final KernelTask task;
    private final Owner owner;
    private final BooleanSupplier wanted;
    private final Runnable done;

    Run(KernelTask task, BooleanSupplier wanted, Runnable done) {
      this.task = task;
      this.owner = Owner.of(task.owner());
      this.wanted = wanted;
      this.done = done;
    }

    @Override
    protected void run(Transaction txn) throws Exception {
      if (wanted.getAsBoolean()) {
        txn.runs(task.body());
        task.body().run();
      }
    }

    @Override
    public void released() {
      done.run();
    }

    @Override
    public EventKind kind() {
      return EventKind.TASK;
    }

    @Override
    public Owner owner() {
      return owner;
    }

    @Override
    public String describe() {
      return task.describe();
    }
  }
}
