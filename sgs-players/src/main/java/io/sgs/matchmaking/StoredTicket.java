package io.sgs.matchmaking;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.DataManager;
import io.sgs.app.OnlinePlayers;
import io.sgs.records.Events;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A waiting ticket. It is also bound to a name for each of its players, which is what keeps a
 * player to one. No key is used twice, so a claim never takes a later ticket for the one it means.
 * Stored.
 */
final class StoredTicket extends StoredEntry {
  private static final long serialVersionUID = 1;
  private static final String PLAYERS = "sgs.matchmaking/ticket/";

  /** Starts the key of each ticket. */
  static final String KEYS = "t";

  final String queue;

  StoredTicket(String queue, Ticket<?> ticket) {
    super(ticket);
    this.queue = queue;
  }

  static @Nullable StoredTicket of(String player) {
    return data().findBinding(PLAYERS + player, StoredTicket.class);
  }

  static void create(StoredQueue queue, Ticket<?> ticket) {
    var stored = new StoredTicket(queue.name, ticket);
    queue.add(stored);
    queue.noteChange(stored.key());
    queue.wake(stored.size());
    for (String player : ticket.players()) {
      data().setBinding(PLAYERS + player, stored);
      ClientSession session = sessionOf(player);
      if (session != null) {
        MatchQueue.STATUS.map(queue.name).subscribe(session);
      }
    }
  }

  static boolean cancel(String player, LeftQueueReason reason) {
    StoredTicket ticket = of(player);
    if (ticket != null) {
      StoredQueue queue = StoredQueue.named(ticket.queue);
      queue.noteChange(ticket.key());
      ticket.remove(queue, reason);
    }
    return ticket != null;
  }

  void remove(StoredQueue from, LeftQueueReason reason) {
    from.remove(this);
    for (String player : players()) {
      data().removeBinding(PLAYERS + player);
      ClientSession session = sessionOf(player);
      if (session != null) {
        MatchQueue.STATUS.map(queue).unsubscribe(session);
        Events.send(session, new LeftQueue(queue, reason));
      }
    }
  }

  List<String> players() {
    return ticket().players();
  }

  @Override
  String key() {
    return KEYS + data().getObjectId(this);
  }

  @Override
  int size() {
    return players().size();
  }

  static @Nullable ClientSession sessionOf(String player) {
    return AppContext.getManager(OnlinePlayers.class).find(player);
  }

  private static DataManager data() {
    return AppContext.getDataManager();
  }
}
