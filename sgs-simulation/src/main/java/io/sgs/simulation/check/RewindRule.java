package io.sgs.simulation.check;

import static java.util.Objects.requireNonNull;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Op;
import io.sgs.simulation.history.RoomOp;
import io.sgs.simulation.history.RoomTick;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A room loses ticks only to a <em>setback</em>, which is an exception in a tick or a checkpoint,
 * or a stop that was not clean. Clients hear of a rewind if ticks were lost, and never without a
 * setback. The server cannot know whether a crash cost any ticks, so after one that cost none it
 * may say either.
 */
final class RewindRule implements Rule {
  private static final int FAILURES_BEFORE_CLOSING = 5;

  /** How many setbacks and losses its room had had when a run began. */
  private record Run(Tally room, int setbacks, int losses) {}

  private static final class Tally {
    final Map<Run, Long> rewindsTold = new LinkedHashMap<>();
    int exceptions;
    int losses;
    int setbacksAtLastLoad;
    boolean hung;
  }

  private final RoomRule lives;
  private final Map<Long, Tally> rooms = new HashMap<>();
  private final Map<Long, Run> runs = new HashMap<>();
  private int crashes;
  private boolean stoppedCleanly;

  /** It must be shown each tick before {@code lives} is. */
  RewindRule(RoomRule lives) {
    this.lives = lives;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.StoppedCleanly) {
      stoppedCleanly = true;
    } else if (entry instanceof Entry.Booting) {
      crashes += stoppedCleanly ? 0 : 1;
      stoppedCleanly = false;
    } else if (entry instanceof Entry.RoomFailed failed) {
      tallyOf(failed.room()).exceptions++;
    } else if (entry instanceof Entry.Ticked ticked) {
      ticked(ticked.tick());
    }
  }

  private void ticked(RoomTick tick) {
    Tally room = tallyOf(tick.room());
    int setbacks = crashes + room.exceptions;
    if (lives.room(tick.room()).wouldLoseTicks(tick)) {
      Breach.unless(
          setbacks > room.setbacksAtLastLoad,
          "Room %d lost ticks, with no crash and no exception.",
          tick.room());
      room.losses++;
    }
    room.hung |= tick.ops().contains(new RoomOp.Hang());
    if (runs.putIfAbsent(tick.run(), new Run(room, setbacks, room.losses)) == null) {
      room.setbacksAtLastLoad = setbacks;
    }
  }

  /** A client's welcome to a run gave this count of rewinds. */
  void told(long runId, long rewinds) {
    Run run = requireNonNull(runs.get(runId));
    run.room.rewindsTold.forEach(
        (other, otherRewinds) ->
            Breach.unless(
                otherRewinds == rewinds
                    ? other.losses == run.losses
                    : other.setbacks != run.setbacks,
                otherRewinds == rewinds
                    ? "A client of run %d was not told of a rewind."
                    : "A client of run %d was told of a rewind, and there was none.",
                runId));
    run.room.rewindsTold.put(run, rewinds);
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    if (op instanceof Op.HearOfEnd end && end.failed()) {
      Tally room = tallyOf(end.room());
      Breach.unless(
          room.hung || room.exceptions >= FAILURES_BEFORE_CLOSING,
          "Room %d was closed after only %d exceptions.",
          end.room(),
          room.exceptions);
    }
  }

  private Tally tallyOf(long room) {
    return rooms.computeIfAbsent(room, first -> new Tally());
  }
}
