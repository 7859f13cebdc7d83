package io.sgs.engine.service;

import static java.util.Objects.requireNonNull;

import io.sgs.app.RunWithNewIdentity;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.task.DurableTasks;
import io.sgs.engine.task.Timers;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import io.sgs.kernel.KernelRunnable;
import io.sgs.service.TaskService;

/** The task service. */
final class BuiltInTasks extends DurableTasks implements TaskService {
  private static final int TASK_BYTES = 200;

  private record Schedule(KernelScheduler scheduler, KernelTask task, long dueNanos)
      implements Effect {
    @Override
    public void apply() {
      scheduler.accept(task, dueNanos);
    }

    @Override
    public int payloadBytes() {
      return TASK_BYTES;
    }
  }

  private final KernelTasks tasks;
  private final KernelScheduler outside;
  private final KernelScheduler inside;

  BuiltInTasks(Timers timers, KernelTasks tasks, KernelScheduler outside, KernelScheduler inside) {
    super(timers);
    this.tasks = tasks;
    this.outside = outside;
    this.inside = inside;
  }

  @Override
  public void scheduleNonDurableTask(KernelRunnable task, boolean transactional) {
    scheduleNonDurableTask(task, 0, transactional);
  }

  @Override
  public void scheduleNonDurableTask(KernelRunnable task, long delay, boolean transactional) {
    Transaction txn = Transaction.current();
    Owner owner =
        requireNonNull(task, "task").getClass().isAnnotationPresent(RunWithNewIdentity.class)
            ? Owner.generated("task-" + txn.newId())
            : txn.origin().owner();
    var checked = KernelTask.of(task, owner.identity(txn));
    long dueNanos = tasks.nowNanos() + KernelTasks.toNanos("delay", delay);
    // A commit cannot be refused, so the limit can be passed by what is not yet durable.
    tasks.checkRoom();
    KernelScheduler scheduler = transactional ? inside : outside;
    txn.attempt().add(new Schedule(scheduler, checked, dueNanos));
  }

  @Override
  public String getName() {
    return TaskService.class.getName();
  }

  @Override
  public void ready() {}

  @Override
  public void shutdown() {}
}
