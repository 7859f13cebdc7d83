package io.sgs.perf.loot;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.FormatMethod;
import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.records.Events;
import io.sgs.rooms.ClosedRoom;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The world's record of one match, against which it checks what the room commits. */
final class Scorecard implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  private final List<String> players;
  private int pickups;

  Scorecard(List<String> players) {
    this.players = List.copyOf(players);
  }

  void count(int pickup) {
    check(pickup == pickups, "Its room committed pickup %d, and %d was due.", pickup, pickups);
    pickups++;
  }

  /** Shares out what nobody picked up, and tells the players that the match is over. */
  void settle(ClosedRoom room) {
    Vault last = requireNonNull(room.lastState(Vault.class));
    check(room.failure() == null, "The server closed its room. %s", "" + room.failure());
    check(
        last.pickups == pickups,
        "Its room ended with %d pickups, and the world has seen %d.",
        last.pickups,
        pickups);
    var left = new ArrayList<>(last.floor);
    room.unhandledMessages().forEach(item -> left.add((Item) item));
    for (Item item : left) {
      Bag.of(players.get(item.id() % players.size())).put(item);
    }
    players.forEach(player -> Events.send(player, new Messages.Ended(room.handle().id())));
    AppContext.getDataManager().removeObject(this);
  }

  /** An attempt may have read stale data, so a breach counts only if this event commits. */
  @FormatMethod
  private void check(boolean holds, String breach, Object... values) {
    if (!holds) {
      Events.send(players.get(0), new Messages.Broken(breach.formatted(values)));
    }
  }
}
