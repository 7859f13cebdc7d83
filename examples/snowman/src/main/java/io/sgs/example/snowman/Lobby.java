package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Makes matches. With one queue, every login would conflict with every other, so there are many,
 * and the lobby itself is only read. When the server is busy, each queue fills a match by itself.
 * When it is quiet, a waiting player's {@link Ticket} looks through them all.
 */
final class Lobby implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final String BINDING = "lobby";
  private static final int QUEUES = 16;

  static final class Queue implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    final List<ManagedReference<Ticket>> tickets = new ArrayList<>();
  }

  private final List<ManagedReference<Queue>> queues = new ArrayList<>();
  private Rules rules;

  private Lobby(Rules rules) {
    this.rules = rules;
  }

  static void create(Rules rules) {
    DataManager data = AppContext.getDataManager();
    var lobby = new Lobby(rules);
    for (int i = 0; i < QUEUES; i++) {
      lobby.queues.add(data.createReference(new Queue()));
    }
    data.setBinding(BINDING, lobby);
  }

  static Lobby get() {
    return (Lobby) AppContext.getDataManager().getBinding(BINDING);
  }

  Rules rules() {
    return rules;
  }

  void setRules(Rules rules) {
    this.rules = rules;
  }

  void enter(Player player, long waitMillis) {
    var queue = queues.get(AppContext.getTaskManager().random().nextInt(QUEUES));
    Ticket.issue(player, queue, waitMillis);
    startMatch(List.of(queue), rules.players());
  }

  /** Starts a match from all the queues: a full one, or if someone is overdue, one of any size. */
  void gather(boolean overdue) {
    startMatch(queues, overdue ? 1 : rules.players());
  }

  private void startMatch(List<ManagedReference<Queue>> from, int fewestPlayers) {
    List<Player> players =
        from.stream()
            .flatMap(queue -> queue.get().tickets.stream().map(ManagedReference::get))
            .sorted(Comparator.comparing(Ticket::issued))
            .map(Ticket::player)
            .filter(player -> player.hasSession() && player.session().isConnected())
            .limit(rules.players())
            .toList();
    if (players.size() >= fewestPlayers) {
      Match.create(players, rules);
    }
  }
}
