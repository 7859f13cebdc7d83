package io.sgs.simulation.game;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.MissedRuns;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Op;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tasks on both clocks: at once, later than the timers keep in memory, and periodic. */
final class Tasks {
  private static final int HANDLES = 3;

  private Tasks() {}

  static void schedule(Turn turn) {
    if (!turn.mayBeginWork()) {
      return;
    }
    long id = turn.workload.recorder.newId();
    long delay = turn.dice.chance(0.3) ? 0 : turn.dice.spread(1, 25_000);
    var task = new Once(id, turn.dice.nextSeed(), turn.generation + 1);
    TaskManager tasks = AppContext.getTaskManager();
    switch (turn.dice.below(4)) {
      case 0 -> schedulePeriodic(turn, id, delay);
      case 1 -> {
        Instant due = tasks.now().plusMillis(delay);
        tasks.scheduleTaskAt(task, due);
        turn.did(new Op.Schedule(id, true, due.toEpochMilli(), 0));
      }
      default -> scheduleAfter(turn, id, task, delay);
    }
  }

  /** More tasks than one page of the index holds. */
  static void scheduleCrowd(Turn turn) {
    for (int left = turn.dice.between(1100, 5000); left > 0; left--) {
      long id = turn.workload.recorder.newId();
      scheduleAfter(turn, id, new Idle(id), turn.dice.below(3) * 6000L);
    }
  }

  static void cancel(Turn turn) {
    Cells.Cell slot = turn.cells.find("timer." + turn.dice.below(HANDLES));
    if (slot != null) {
      cancel(turn, Long.parseLong(slot.text), (PeriodicTaskHandle) requireNonNull(slot.attachment));
    }
  }

  private static void scheduleAfter(Turn turn, long id, Task task, long delay) {
    AppContext.getTaskManager().scheduleTask(task, delay);
    turn.did(new Op.Schedule(id, false, turn.workload.recorder.millis() + delay, 0));
  }

  private static void schedulePeriodic(Turn turn, long id, long delay) {
    var task = new Periodic(id, turn.dice.nextSeed(), turn.dice.between(1, 4));
    long period = turn.dice.spread(1, 12_000);
    MissedRuns missedRuns = turn.dice.pick(List.of(MissedRuns.values()));
    task.handle = AppContext.getTaskManager().schedulePeriodicTask(task, delay, period, missedRuns);
    turn.did(new Op.Schedule(id, false, turn.workload.recorder.millis() + delay, period));
    turn.cells.bind("timer." + turn.dice.below(HANDLES), Long.toString(id), task.handle);
  }

  private static void cancel(Turn turn, long id, PeriodicTaskHandle handle) {
    boolean wasScheduled = true;
    try {
      handle.cancel();
    } catch (ObjectNotFoundException cancelledBefore) {
      wasScheduled = false;
    }
    turn.did(new Op.Cancel(id, wasScheduled));
  }

  private record Once(long id, long seed, int generation) implements Task, Serializable {
    @Override
    public void run() {
      new Turn(new Cause.TaskRun(id, 0), seed, generation).playOrFail();
    }
  }

  private record Idle(long id) implements Task, Serializable {
    @Override
    public void run() {
      Workload.current().recorder.begin(new Cause.TaskRun(id, 0));
    }
  }

  private static final class Periodic implements Task, Serializable {
    private static final long serialVersionUID = 1;

    private final long id;
    private final long seed;
    private final int runs;
    private int done;
    private @Nullable PeriodicTaskHandle handle;

    Periodic(long id, long seed, int runs) {
      this.id = id;
      this.seed = seed;
      this.runs = runs;
    }

    @Override
    public void run() {
      var turn = new Turn(new Cause.TaskRun(id, done), seed + done, Integer.MAX_VALUE);
      turn.play();
      if (++done == runs) {
        cancel(turn, id, requireNonNull(handle));
      }
    }
  }
}
