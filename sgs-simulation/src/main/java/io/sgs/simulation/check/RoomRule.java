package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Op;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Whatever passes between a room and the world takes effect exactly once, and in order. */
final class RoomRule implements Rule {
  private final FailureRule failures;

  /** The rooms whose listeners have not committed. */
  private final Map<Long, RoomLife> rooms = new TreeMap<>();

  private final Set<Long> askedToClose = new HashSet<>();
  private final Set<Long> tickedInCalm = new HashSet<>();
  private boolean calm;

  RoomRule(FailureRule failures) {
    this.failures = failures;
  }

  RoomLife room(long id) {
    RoomLife room = rooms.get(id);
    if (room == null) {
      throw new Breach("Room %d has been deleted, or was never durably opened.", id);
    }
    return room;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Ticked ticked) {
      room(ticked.tick().room()).ticked(ticked.tick());
      if (calm) {
        tickedInCalm.add(ticked.tick().room());
      }
    } else if (entry instanceof Entry.Calmed) {
      calm = true;
    } else if (entry instanceof Entry.RoomsSettled) {
      rooms.forEach(
          (id, room) ->
              Breach.unless(
                  tickedInCalm.contains(id) && room.isUpToDate() && !askedToClose.contains(id),
                  "Room %d neither ended nor caught up with its messages.",
                  id));
    } else if (entry instanceof Entry.Settled) {
      Breach.unless(rooms.isEmpty(), "No listener heard of the end of rooms %s.", rooms.keySet());
    }
  }

  @Override
  public void begin(Attempt attempt) {
    if (attempt.cause() instanceof Cause.RoomTask task) {
      room(task.room()).taskCommitted(task.task());
    }
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    if (op instanceof Op.OpenRoom open) {
      long id = open.room();
      rooms.put(id, new RoomLife(id, task -> failures.hasFailed(new Cause.RoomTask(id, task))));
    } else if (op instanceof Op.SendToRoom send) {
      room(send.room()).sent(send.message());
    } else if (op instanceof Op.CloseRoom close) {
      askedToClose.add(close.room());
    } else if (op instanceof Op.HearOfEnd end) {
      room(end.room()).ended(end);
      rooms.remove(end.room());
    }
  }
}
