package io.sgs.engine.rooms;

import io.sgs.engine.boot.Role;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.txn.Transaction;
import java.util.Iterator;
import java.util.List;

/**
 * Sees to it that each room has one live node. Thread-safe.
 *
 * <p>A room's record names its node, and every checkpoint reads that record. So the store lets only
 * one node's checkpoints count, whatever the nodes believe. A record changes hands in two ways: its
 * draining node gives it away with a last checkpoint, or any node reassigns it once its node has
 * gone. All survivors search for such rooms, and the first to commit wins.
 */
final class Assignments {
  private record Found(Assignments assignments, List<Long> ids) implements Effect {
    @Override
    public void apply() {
      ids.forEach(assignments::check);
    }
  }

  /**
   * A room has been given to another node. If that has gone meanwhile, the search for its rooms may
   * have come too early to find this one.
   */
  private record Given(Assignments assignments, long id, int node) implements Effect {
    @Override
    public void apply() {
      if (!assignments.rooms.parts.peers().isOtherLiveNode(node)) {
        assignments.check(id);
      }
    }
  }

  private final HostedRooms rooms;

  Assignments(HostedRooms rooms) {
    this.rooms = rooms;
  }

  /** Loads this server's rooms, and from now on finds a node for each that has lost its own. */
  void start(Role.Steps steps) {
    String what = "Finding the rooms that have no server";
    rooms.parts.peers().onNodeGone(() -> rooms.submit(what, this::search));
    steps.run(
        what,
        txn -> {
          search(txn);
          return true;
        });
  }

  /** Records change with every checkpoint, so each is read by a transaction of its own. */
  private void search(Transaction txn) {
    List<String> ids = RoomNames.under(txn, RoomNames.ROOMS);
    txn.attempt().add(new Found(this, ids.stream().map(Long::valueOf).toList()));
  }

  private void check(long id) {
    rooms.submit(
        "Finding a server for room " + id,
        txn -> {
          RoomRecord room = rooms.isStopping() ? null : RoomRecord.find(txn, id);
          if (room != null && room.node == rooms.parts.node()) {
            rooms.tell(txn, room.node, new Notice.Assigned(id));
          } else if (room != null && !rooms.parts.peers().isOtherLiveNode(room.node)) {
            // This has the next node announce the seats, even if the last never loaded the room.
            room.epoch++;
            assign(txn, room, rooms.placement.forHomeless(txn, room, false));
          }
        });
  }

  /** Has a node load the room, once the transaction commits. */
  void assign(Transaction txn, RoomRecord room, int node) {
    room.node = node;
    rooms.tell(txn, node, new Notice.Assigned(room.id));
    if (node != rooms.parts.node()) {
      txn.attempt().add(new Given(this, room.id, node));
    }
  }

  /**
   * Has rooms with about this many players in all move to other nodes, each after its next tick.
   */
  void shed(long players) {
    if (!rooms.placement.hasOtherNodes()) {
      return;
    }
    long left = players;
    for (Iterator<RoomRun> runs = rooms.runs().iterator(); left > 0 && runs.hasNext(); ) {
      RoomRun run = runs.next();
      if (!run.leaving) {
        run.leaving = true;
        left -= Math.max(1, run.statistics.row(rooms.parts.platform().nanoTime()).seats());
      }
    }
  }
}
