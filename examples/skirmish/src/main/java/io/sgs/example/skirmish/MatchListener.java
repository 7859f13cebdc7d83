package io.sgs.example.skirmish;

import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.records.Events;
import io.sgs.rooms.ClosedRoom;
import io.sgs.rooms.RoomListener;

/** Settles a match that has closed, so that the items still on their way reach a bag. */
record MatchListener() implements RoomListener {
  /** Tells a player that they have no seat now, and may ask for another. */
  record MatchOver() {}

  @Override
  public void closed(ClosedRoom room) {
    for (Object message : room.unhandledMessages()) {
      if (message instanceof Bags.Dropped dropped) {
        Bags.add(dropped.player(), dropped.item());
      }
    }
    // The floor is empty, unless the server has closed the room because its code kept failing.
    Arena last = room.lastState(Arena.class);
    if (last != null) {
      last.floor.forEach(loot -> Bags.add(loot.claimant, loot.item()));
    }
    // Each gets a transaction of its own, so that one that fails again takes nothing else with it.
    room.failedTasks().forEach(AppContext.getTaskManager()::scheduleTask);

    Doubles.QUEUE.withdrawSeats(Long.toString(room.handle().id()));
    Lineup lineup = Lineup.LINEUPS.remove(room.handle().id());
    if (lineup != null) {
      // Loot that a player left on the floor has made them a new bag, even if they were deleted.
      lineup.teams().keySet().stream()
          .filter(player -> Accounts.get().find(player) == null)
          .forEach(player -> Bags.BAGS.map(player).delete());
    }
    room.players().forEach(player -> Events.send(player, new MatchOver()));
  }
}
