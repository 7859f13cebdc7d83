package io.sgs.perf.loot;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ManagedReference;
import io.sgs.matchmaking.Match;
import io.sgs.matchmaking.MatchQueue;
import io.sgs.records.Api;
import io.sgs.records.Events;
import io.sgs.records.RecordGame;
import io.sgs.rooms.ClosedRoom;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.RoomListener;
import io.sgs.rooms.Rooms;
import java.io.Serializable;

/**
 * Players queue for a {@link Vault}, drop items from their bags there, and pick each other's up.
 * Items are made only at a login. The game has no code for nodes or for resuming.
 */
public final class LootGame extends RecordGame {
  /** The name of each of its players is this and a number. */
  public static final String PLAYER = "looter-";

  private static final long serialVersionUID = 1;
  private static final Queue QUEUE = new Queue();

  private record Anyone() implements Serializable {}

  private static final class Queue extends MatchQueue<Anyone> {
    Queue() {
      super("vault", Vault.PLAYERS);
    }

    @Override
    protected void matched(Match<Anyone> match) {
      var card = AppContext.getDataManager().createReference(new Scorecard(match.players()));
      RoomHandle room = Rooms.open(new Vault(card));
      room.setListener(new Settle(card));
      for (String player : match.players()) {
        if (Rooms.roomOf(player) != null) {
          Events.send(player, new Messages.Broken("It was matched while it had a seat."));
        }
        room.seat(player);
        Events.send(player, new Messages.Matched(room.id()));
      }
    }
  }

  private record Settle(ManagedReference<Scorecard> card) implements RoomListener {
    @Override
    public void closed(ClosedRoom room) {
      card.get().settle(room);
    }
  }

  @Override
  protected void declare(Api api) {
    api.include(QUEUE);
    api.handle(
        Messages.Enter.class, (session, enter) -> QUEUE.enqueue(session.getName(), new Anyone()));
    api.handle(Messages.Drop.class, (session, drop) -> drop(session.getName()));
    api.answer(Messages.Look.class, (session, look) -> standingOf(session.getName()));
    api.event(Messages.Matched.class);
    api.event(Messages.Ended.class);
    api.event(Messages.Got.class);
    api.event(Messages.Broken.class);
  }

  @Override
  protected void joined(ClientSession session) {
    Bag.create(session.getName(), Integer.parseInt(session.getName().substring(PLAYER.length())));
  }

  private static void drop(String player) {
    RoomHandle room = Rooms.roomOf(player);
    Item item = room == null ? null : Bag.of(player).take();
    if (room != null && item != null) {
      room.send(item);
    }
  }

  private static Messages.Standing standingOf(String player) {
    return new Messages.Standing(
        Bag.of(player).items(), MatchQueue.queueOf(player) != null, Rooms.roomOf(player) != null);
  }
}
