package io.sgs.example.snowman;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.DataManager;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One game, from seating its players to removing what they leave behind. */
final class Match implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  private final ManagedReference<Channel> channel;
  private final List<ManagedReference<Snowman>> snowmen = new ArrayList<>();

  /** The ids of players who have not yet said READY. Play starts when there are none. */
  private final Set<Integer> loading = new HashSet<>();

  private Match(Channel channel) {
    this.channel = AppContext.getDataManager().createReference(channel);
  }

  static void create(String name, List<Player> players) {
    var match =
        new Match(
            AppContext.getChannelManager()
                .createChannel("_GAMECHAN_" + name, new ServerOnly(), Delivery.RELIABLE));
    for (int seat = 0; seat < players.size(); seat++) {
      match.seat(players.get(seat), seat, players.size());
    }
    for (int seat = 0; seat < players.size(); seat++) {
      match.welcome(players.get(seat).session(), seat + 1);
    }
  }

  boolean isPlaying() {
    return loading.isEmpty();
  }

  void broadcast(ByteBuffer message) {
    channel.get().send(message);
  }

  void ready(Snowman snowman) {
    if (loading.remove(snowman.id()) && loading.isEmpty()) {
      broadcast(Messages.startGame());
    }
  }

  void leave(Snowman snowman) {
    DataManager data = AppContext.getDataManager();
    snowmen.remove(data.createReference(snowman));
    data.removeObject(snowman);
    if (snowmen.isEmpty()) {
      data.removeObject(channel.get());
      data.removeObject(this);
    } else {
      broadcast(Messages.removeMob(snowman.id()));
      ready(snowman); // Nobody waits for a player who has gone.
    }
  }

  private void seat(Player player, int seat, int seats) {
    Team team = seat % 2 == 0 ? Team.RED : Team.BLUE;
    int teamSize = team == Team.RED ? (seats + 1) / 2 : seats / 2;
    var snowman =
        new Snowman(
            this, seat + 1, player.session().getName(), team, team.spawn(seat / 2 + 1, teamSize));
    snowmen.add(AppContext.getDataManager().createReference(snowman));
    loading.add(snowman.id());
    player.control(snowman);
  }

  private void welcome(ClientSession session, int id) {
    channel.get().join(session);
    session.send(Messages.newGame(id, "default_map"));
    snowmen.forEach(snowman -> session.send(snowman.get().describe()));
    for (Team team : Team.values()) {
      session.send(Messages.addMob(team.flagId, team.home(), Messages.FLAG, team, team.flagName));
      Team carrier = team.opponent();
      session.send(
          Messages.addMob(team.flagId + 2, carrier.home(), Messages.GOAL, carrier, "Goal"));
    }
    session.send(Messages.ready());
  }

  /** Without a listener, a channel would pass on what clients send as if the server had said it. */
  private static final class ServerOnly implements ChannelListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {}
  }
}
