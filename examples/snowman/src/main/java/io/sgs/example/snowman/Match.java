package io.sgs.example.snowman;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.app.DataManager;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.Task;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One game, from seating its players to removing what they leave behind. It changes only when play
 * starts or ends or someone leaves, so moves and throws just read it.
 */
final class Match implements Task, ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final long LOADING_MILLIS = 30_000;
  private static final long FAREWELL_MILLIS = 5000;

  private final Rules rules;
  private final ManagedReference<Channel> channel;
  private final ManagedReference<Flag> redFlag;
  private final ManagedReference<Flag> blueFlag;
  private final Map<Integer, ManagedReference<Snowman>> snowmen = new LinkedHashMap<>();
  private final Map<Integer, ManagedReference<Player>> players = new LinkedHashMap<>();
  private final List<ManagedReference<Robot>> robots = new ArrayList<>();

  /** The ids of players who have not yet said READY. Play starts when there are none. */
  private final Set<Integer> loading = new HashSet<>();

  private final PeriodicTaskHandle loadingDeadline;
  private boolean over;

  /** Null until the end, and in a match that an earlier release has ended. */
  private @Nullable Team winner;

  private Match(Rules rules) {
    DataManager data = AppContext.getDataManager();
    this.rules = rules;
    this.channel =
        data.createReference(
            AppContext.getChannelManager()
                .createChannel("_GAMECHAN_" + name(), new ServerOnly(), Delivery.RELIABLE));
    this.redFlag = data.createReference(new Flag(this, Team.RED));
    this.blueFlag = data.createReference(new Flag(this, Team.BLUE));
    this.loadingDeadline =
        AppContext.getTaskManager().schedulePeriodicTask(this, LOADING_MILLIS, LOADING_MILLIS);
  }

  /** Robots take their own seats, and any that are left empty. */
  static void create(List<Player> humans, Rules rules) {
    DataManager data = AppContext.getDataManager();
    var match = new Match(rules);
    for (Player player : humans) {
      Snowman snowman = match.seat(player.session().getName());
      player.control(snowman);
      match.players.put(snowman.id(), data.createReference(player));
      match.loading.add(snowman.id());
    }
    while (match.snowmen.size() < rules.players() + rules.robots()) {
      Snowman snowman = match.seat(match.name() + "_robot" + match.robots.size());
      match.robots.add(data.createReference(new Robot(snowman)));
    }
    match.players.forEach((id, player) -> match.welcome(id, player.get().session()));
  }

  Rules rules() {
    return rules;
  }

  boolean isPlaying() {
    return loading.isEmpty() && !over;
  }

  boolean isOver() {
    return over;
  }

  Flag flag(Team team) {
    return (team == Team.RED ? redFlag : blueFlag).get();
  }

  @Nullable Snowman snowman(int id) {
    ManagedReference<Snowman> snowman = snowmen.get(id);
    return snowman == null ? null : snowman.get();
  }

  List<Snowman> members(Team team) {
    return snowmen.keySet().stream().filter(id -> Team.of(id) == team).map(this::snowman).toList();
  }

  void broadcast(ByteBuffer message) {
    channel.get().send(message);
  }

  void ready(int id) {
    if (loading.remove(id) && loading.isEmpty()) {
      loadingDeadline.cancel();
      broadcast(Messages.startGame());
      robots.forEach(robot -> AppContext.getTaskManager().scheduleTask(robot.get()));
    }
  }

  void end(Team winner) {
    over = true;
    this.winner = winner;
    broadcast(Messages.endGame(winner));
    var present = new LinkedHashMap<>(players);
    present.values().removeIf(player -> !player.get().hasSession());
    present.forEach(
        (id, player) ->
            Leaderboard.get().add(player.get().session().getName(), Team.of(id) == winner));
    present.values().forEach(player -> player.get().matchEnded(present.size() > 1));
    AppContext.getTaskManager().scheduleTask(this, FAREWELL_MILLIS);
  }

  /** Time is up: for saying goodbye if the match is over, and otherwise for loading. */
  @Override
  public void run() {
    if (over) {
      removePlayersWithoutSessions();
      // The original's clients cannot ask to leave. The others chat for as long as they like.
      List.copyOf(players.values()).stream()
          .map(ManagedReference::get)
          .filter(player -> !player.saidHello())
          .forEach(Player::leave);
    } else {
      List.copyOf(loading).forEach(this::ready);
    }
  }

  void leave(Snowman snowman) {
    Player player = requireNonNull(players.remove(snowman.id())).get();
    if (player.hasSession()) {
      channel.get().leave(player.session());
    }
    snowmen.remove(snowman.id());
    snowman.dropFlag();
    AppContext.getDataManager().removeObject(snowman);
    if (players.isEmpty()) {
      remove();
    } else if (!over) {
      broadcast(Messages.removeMob(snowman.id()));
      ready(snowman.id()); // Nobody waits for a player who has gone.
    }
    removePlayersWithoutSessions();
  }

  /**
   * A player would find this out by itself within a minute, unless an earlier release has stored
   * it. Removing the first leads back here, by way of {@link #leave}, for the next.
   */
  private void removePlayersWithoutSessions() {
    players.values().stream()
        .map(ManagedReference::get)
        .filter(player -> !player.hasSession())
        .findFirst()
        .ifPresent(Player::remove);
  }

  /** The object's id is unique already. A counter would be one object that all matches write. */
  private String name() {
    return "Game" + AppContext.getDataManager().getObjectId(this);
  }

  private Snowman seat(String name) {
    int id = snowmen.size() + 1;
    int seats = rules.players() + rules.robots();
    int teamSize = Team.of(id) == Team.RED ? (seats + 1) / 2 : seats / 2;
    var snowman = new Snowman(this, id, name, Team.of(id).spawn((id + 1) / 2, teamSize));
    snowmen.put(id, AppContext.getDataManager().createReference(snowman));
    return snowman;
  }

  private void welcome(int id, ClientSession session) {
    channel.get().join(session);
    describe(id, session);
    session.send(Messages.ready());
  }

  /** Tells a player who has been away how the match stands now. */
  void recap(int id, ClientSession session) {
    describe(id, session);
    session.send(
        Messages.recap(
            over
                ? Messages.Phase.OVER
                : isPlaying() ? Messages.Phase.PLAYING : Messages.Phase.LOADING,
            List.of(redFlag.get(), blueFlag.get()),
            snowmen.values().stream().map(ManagedReference::get).toList()));
    if (loading.contains(id)) {
      session.send(Messages.ready());
    }
    if (winner != null) {
      session.send(Messages.endGame(winner));
    }
  }

  private void describe(int id, ClientSession session) {
    session.send(Messages.newGame(id));
    snowmen.values().forEach(snowman -> session.send(snowman.get().describe()));
    for (Team team : Team.values()) {
      session.send(Messages.addFlag(team));
      session.send(Messages.addGoalForFlag(team));
    }
  }

  /** Nothing stored is garbage collected. The pending tasks of these objects go with them. */
  private void remove() {
    DataManager data = AppContext.getDataManager();
    snowmen.values().forEach(snowman -> data.removeObject(snowman.get()));
    robots.forEach(robot -> data.removeObject(robot.get()));
    List.of(redFlag.get(), blueFlag.get(), channel.get(), this).forEach(data::removeObject);
  }
}
