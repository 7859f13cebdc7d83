package io.sgs.simulation.check;

import io.sgs.simulation.history.Op;
import io.sgs.simulation.history.RoomOp;
import io.sgs.simulation.history.RoomTick;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/**
 * One room's messages and tasks, along the line of ticks that has survived so far.
 *
 * <p>The checker cannot see checkpoints. It learns which ticks were lost from where the room's next
 * run begins, and that a tick is durable from the fate of one of its tasks.
 */
final class RoomLife {
  /** A tick's end, with how many messages, tasks and reports there had been by then. */
  private record Mark(long run, int handled, int tasks, int reports, boolean closed) {}

  private final long id;
  private final LongPredicate taskHasFailed;
  private final List<Long> sent = new ArrayList<>();
  private final List<Long> committed = new ArrayList<>();

  /** How many of the tasks are known to have committed, or to have failed for good. */
  private int decided;

  // A rewind shortens these. A tick's place in the line is its number.
  private final List<Mark> line = new ArrayList<>(List.of(new Mark(0, 0, 0, 0, false)));
  private final List<Long> tasks = new ArrayList<>();
  private final List<Long> reports = new ArrayList<>();

  RoomLife(long id, LongPredicate taskHasFailed) {
    this.id = id;
    this.taskHasFailed = taskHasFailed;
  }

  void sent(long message) {
    sent.add(message);
  }

  /** Whether the room has handled all its messages, and goes on. */
  boolean isUpToDate() {
    return last().handled == sent.size() && !last().closed;
  }

  boolean wouldLoseTicks(RoomTick next) {
    return next.number() < line.size();
  }

  void ticked(RoomTick tick) {
    int parent = (int) tick.number() - 1;
    Breach.unless(
        parent < line.size() && line.get(parent).run == tick.previousRun(),
        "Room %d went on from a tick that was lost, or that threw.",
        id);
    Breach.unless(!line.get(parent).closed, "Room %d went on after its last tick.", id);
    goBackTo(parent);
    int handled = last().handled;
    for (RoomOp op : tick.ops()) {
      if (op instanceof RoomOp.Handle handle) {
        Breach.unless(
            sent.indexOf(handle.message()) == handled++,
            "Room %d handled message %d out of turn.",
            id,
            handle.message());
      } else if (op instanceof RoomOp.Commit commit) {
        tasks.add(commit.task());
      } else if (op instanceof RoomOp.HearOfFailure failure) {
        reported(failure.task());
      }
    }
    if (tick.ops().contains(new RoomOp.Throw())) {
      goBackTo(parent);
    } else {
      boolean closed = tick.ops().contains(new RoomOp.Close());
      line.add(new Mark(tick.run(), handled, tasks.size(), reports.size(), closed));
    }
  }

  private void goBackTo(int number) {
    line.subList(number + 1, line.size()).clear();
    Breach.unless(decided <= last().tasks, "Room %d lost a tick whose task has run.", id);
    tasks.subList(last().tasks, tasks.size()).clear();
    reports.subList(last().reports, reports.size()).clear();
  }

  void taskCommitted(long task) {
    Breach.unless(
        tasks.indexOf(task) >= decided,
        "Task %d of room %d ran twice or out of turn, or its tick was lost.",
        task,
        id);
    decide(task);
    committed.add(task);
  }

  private void reported(long task) {
    Breach.unless(
        tasks.contains(task)
            && taskHasFailed.test(task)
            && !committed.contains(task)
            && !reports.contains(task),
        "Room %d heard twice, or wrongly, that task %d failed.",
        id,
        task);
    decide(task);
    reports.add(task);
  }

  private void decide(long task) {
    for (int place = tasks.indexOf(task); decided <= place; decided++) {
      long earlier = tasks.get(decided);
      Breach.unless(
          earlier == task || taskHasFailed.test(earlier),
          "Task %d of room %d was passed over.",
          earlier,
          id);
    }
  }

  /** A room that failed ends as of some tick, and any other as of its last. */
  void ended(Op.HearOfEnd end) {
    Breach.unless(end.failed() || last().closed, "Room %d ended before its last tick.", id);
    Breach.unless(
        (end.failed() ? line : List.of(last())).stream().anyMatch(mark -> explains(mark, end)),
        "No tick of room %d leaves what its listener was given. It was sent %s, its tasks were %s, those that committed were %s, and it heard that %s failed.",
        id,
        sent,
        tasks,
        committed,
        reports);
  }

  /** Whether each message and each task has exactly one fate, if the room ended at that mark. */
  private boolean explains(Mark mark, Op.HearOfEnd end) {
    List<Long> fates =
        Stream.of(committed, reports.subList(0, mark.reports), end.failedTasks())
            .flatMap(List::stream)
            .toList();
    return sent.subList(mark.handled, sent.size()).equals(end.unhandled())
        && fates.size() == mark.tasks
        && new HashSet<>(fates).containsAll(tasks.subList(0, mark.tasks));
  }

  private Mark last() {
    return line.get(line.size() - 1);
  }
}
