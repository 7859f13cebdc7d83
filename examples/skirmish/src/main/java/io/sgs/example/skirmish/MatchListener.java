package io.sgs.example.skirmish;

import io.sgs.app.AppContext;
import io.sgs.records.Events;
import io.sgs.rooms.ClosedRoom;
import io.sgs.rooms.RoomListener;

/** Settles a match that has closed: items on their way go to bags, and players to a new match. */
record MatchListener() implements RoomListener {
  /** Tells a player that the server has no room for their next match. */
  record Unseated() {}

  @Override
  public void closed(ClosedRoom room) {
    for (Object message : room.unhandledMessages()) {
      if (message instanceof Bags.Dropped dropped) {
        Bags.add(dropped.player(), dropped.item());
      }
    }
    // Each gets a transaction of its own, so that one that fails again takes nothing else with it.
    room.failedTasks().forEach(AppContext.getTaskManager()::scheduleTask);

    Lobby lobby = Lobby.forUpdate();
    lobby.forget(room.handle());
    for (String player : room.players()) {
      if (!lobby.seat(player)) {
        Events.send(player, new Unseated());
      }
    }
  }
}
