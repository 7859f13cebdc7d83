package io.sgs.perf.scenario;

import com.google.errorprone.annotations.Immutable;
import io.sgs.app.AppListener;
import io.sgs.example.skirmish.Arena;
import io.sgs.example.snowman.SnowmanGame;
import io.sgs.perf.baseline.BaselineGame;
import io.sgs.perf.game.ArenaGame;
import io.sgs.perf.game.CountGame;
import io.sgs.perf.game.EchoGame;
import io.sgs.perf.game.FailoverGame;
import io.sgs.perf.game.FanoutGame;
import io.sgs.perf.game.PingGame;
import io.sgs.perf.game.RelayGame;
import io.sgs.perf.game.RequestGame;
import io.sgs.perf.game.RpcGame;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.game.UpdateGame;
import io.sgs.perf.rooms.Plaza;
import io.sgs.perf.rooms.RoomGame;
import io.sgs.perf.script.Scripts;
import io.sgs.perf.trial.Trial;
import java.util.List;
import java.util.Locale;

/** The scenarios, in the order that the help lists them. */
public enum Scenario {
  IDLE("log in and stay silent", "a last echo from each client", new Defaults(10_000, 0, 5, 10)),
  CAPACITY("add clients until a limit is met", "echoes", new Defaults(10_000_000, 0, 2, 1)),
  STORM("all log in at once, and later all drop at once", "logins", new Defaults(10_000, 0, 1, 2)),
  PING(
      "a periodic task per client pings it",
      "pings, from when each was due",
      new Defaults(10_000, 0.05, 5, 20)),
  RELAY("each client sends to a random other", "deliveries", new Defaults(10_000, 0.2, 10, 15)),
  ROUTE(
      "messages by player id at a fixed rate; memory must not grow",
      "deliveries",
      new Defaults(10_000, 1000, 20, 20)),
  RPC("paced requests, each answered with 16 capitals", "replies", new Defaults(2000, 5, 15, 10)),
  ECHO("requests as fast as possible, with no write", "replies", Defaults.FLAT_OUT),
  UPDATE(
      "requests as fast as possible, each changing a stored player", "replies", Defaults.FLAT_OUT),
  TRANSFER("gold moved as fast as possible, and audited at the end", "replies", Defaults.FLAT_OUT),
  BANK("typed transfers in the shape of SpacetimeDB's benchmark", "replies", Defaults.FLAT_OUT),
  UNCACHED(
      "transfers among more accounts than the heap holds, beside bystanders",
      "replies",
      new Defaults(200, 0, 20, 10)),
  COLD("from a server's launch to its 100,000th update", "replies", Defaults.FLAT_OUT),
  FANOUT("broadcasts on channels", "deliveries", new Defaults(1000, 0, 12, 8)),
  WANDER(
      "wanderers who talk on channels and read and write items",
      "reads",
      new Defaults(500, 5, 10, 10)),
  ARENA(
      "add matches of 4 until their ticks are late",
      "ticks, from when each was due",
      new Defaults(16_000, 30, 8, 2)),
  ROOMS(
      "matches of the example Skirmish, each in a room",
      "ticks, from when each was due",
      new Defaults(400, 20, 25, 10)),
  MATCHES(
      "add matches of Skirmish until their ticks are late",
      "ticks, from when each was due",
      new Defaults(16_000, 20, 10, 2)),
  PLAZA(
      "one large room, in which each player sees 50 entities",
      "ticks, from when each was due",
      new Defaults(1000, 20, 25, 10)),
  SNOWMAN(
      "add players of the example game until their moves are late",
      "moves, from when each was due",
      new Defaults(100_000, 2, 10, 2)),
  CHURN(
      "clients come and go; nothing may leak",
      "visits, from leaving to being answered again",
      new Defaults(1000, 1, 15, 15)),
  RESUME(
      "count both ways through link cuts and kills of the server",
      "replies, outages included",
      new Defaults(2000, 0.5, 3, 1)),
  FAILOVER(
      "transfers, broadcasts, tasks and matches while nodes and their database fail",
      "replies, outages included",
      new Defaults(200, 1, 3, 30)),
  BOT("your own players, from --bot", "requests", new Defaults(100, 0, 5, 15));

  /** Sizes that finish within a minute. A rate of 0 is a closed loop, or silence. */
  @Immutable
  public record Defaults(int clients, double rate, int warmUpSeconds, int seconds) {
    static final Defaults FLAT_OUT = new Defaults(200, 0, 12, 8);
  }

  private final String description;
  private final String timed;
  private final Defaults defaults;

  Scenario(String description, String timed, Defaults defaults) {
    this.description = description;
    this.timed = timed;
    this.defaults = defaults;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String description() {
    return description;
  }

  /** What its p50, p99 and max are the times of. */
  public String timed() {
    return timed;
  }

  public Defaults defaults() {
    return defaults;
  }

  /** Options that count as given before the user's own, which replace them. */
  public List<String> presetOptions() {
    return switch (this) {
      case BANK ->
          List.of(
              "--typed", "--transport=ws", "--accounts=100000", "--clients=64", "--in-flight=40");
      case UNCACHED -> List.of("--accounts=2000000", "--heap=128m", "--rate=10");
      case PLAZA -> List.of("--channel-size=10000");
      default -> List.of();
    };
  }

  /** Whether its clients do nothing but move gold. */
  public boolean isTransfer() {
    return this == TRANSFER || this == BANK || this == UNCACHED;
  }

  /** Whether its clients play in rooms. */
  public boolean hasRooms() {
    return this == ROOMS || this == MATCHES || this == PLAZA;
  }

  /** Whether it adds clients until it meets a limit. */
  public boolean isSearch() {
    return this == CAPACITY || this == ARENA || this == MATCHES || this == SNOWMAN;
  }

  /**
   * The others count one process's limits or sockets, time its launch, restart it, or need its
   * rooms.
   */
  public boolean runsOnNodes() {
    return !isSearch() && !hasRooms() && this != CHURN && this != RESUME && this != COLD;
  }

  /** Whether no other kind of server can play it. */
  public boolean needsSgs() {
    return List.of(SNOWMAN, RESUME, FAILOVER, COLD, UNCACHED).contains(this);
  }

  public boolean takesReloads() {
    return List.of(
            PING, RELAY, RPC, ECHO, UPDATE, TRANSFER, BANK, FANOUT, WANDER, ROOMS, PLAZA, BOT)
        .contains(this);
  }

  public boolean takesBots() {
    return this == BOT || this == CAPACITY;
  }

  /** A baseline stores nothing, so it meets the scenarios that do with an echo. */
  public Scenario onBaseline() {
    return this == UPDATE || isTransfer() ? ECHO : this;
  }

  public Class<? extends AppListener> game() {
    return switch (this) {
      case IDLE, CAPACITY, STORM, ECHO, CHURN, BOT -> EchoGame.class;
      case PING -> PingGame.class;
      case RELAY, ROUTE -> RelayGame.class;
      case RPC -> RpcGame.class;
      case RESUME -> CountGame.class;
      case FAILOVER -> FailoverGame.class;
      case UPDATE, COLD -> UpdateGame.class;
      case TRANSFER, BANK, UNCACHED -> TransferGame.class;
      case FANOUT -> FanoutGame.class;
      case WANDER -> RequestGame.class;
      case ARENA -> ArenaGame.class;
      case ROOMS, MATCHES -> RoomGame.class;
      case PLAZA -> Plaza.Game.class;
      case SNOWMAN -> SnowmanGame.class;
    };
  }

  public BaselineGame baselineGame() {
    return switch (this) {
      case IDLE, CAPACITY, STORM, ECHO, UPDATE, TRANSFER, BANK, SNOWMAN, BOT -> BaselineGame.ECHO;
      case PING -> BaselineGame.PING;
      case RELAY, ROUTE -> BaselineGame.RELAY;
      case RPC -> BaselineGame.RPC;
      case RESUME, FAILOVER, COLD, UNCACHED -> BaselineGame.ECHO; // Never started: they need SGS.
      case FANOUT -> BaselineGame.FANOUT;
      case WANDER -> BaselineGame.REQUEST;
      case ARENA -> BaselineGame.ARENA;
      case ROOMS, MATCHES, PLAZA -> BaselineGame.ROOMS;
      case CHURN -> BaselineGame.CHURN;
    };
  }

  /** What the main crowd does, when it is not the user's bots. */
  public Scripts script(boolean foreignGame, boolean paced) {
    Scripts silent = foreignGame ? Scripts.GUEST : Scripts.IDLE;
    return switch (this) {
      case IDLE, STORM -> silent;
      case CAPACITY -> paced ? Scripts.ECHO : silent;
      case PING -> Scripts.PING;
      case RELAY -> Scripts.RELAY;
      case ROUTE -> Scripts.ROUTE;
      case RPC -> Scripts.RPC;
      case RESUME -> Scripts.COUNT;
      case FAILOVER -> Scripts.FAILOVER;
      case ECHO -> Scripts.ECHO;
      case UPDATE, COLD -> Scripts.UPDATE;
      case TRANSFER, BANK, UNCACHED -> Scripts.TRANSFER;
      case FANOUT -> Scripts.FANOUT;
      case WANDER -> Scripts.WANDER;
      case ARENA -> Scripts.ARENA;
      case ROOMS, MATCHES, PLAZA -> Scripts.ROOM;
      case SNOWMAN -> Scripts.SNOWMAN;
      case CHURN -> foreignGame ? Scripts.GUEST_CHURN : Scripts.CHURN;
      case BOT -> Scripts.BOT;
    };
  }

  public void play(Trial trial, Load load) {
    switch (this) {
      case IDLE -> Idle.play(trial, load);
      case CAPACITY -> new Search(trial, load, 1, 2).play();
      case ARENA -> new Search(trial, load, ArenaGame.SEATS, 1.25).play();
      case MATCHES -> new Search(trial, load, Arena.PLAYERS, 1.25).play();
      case ROOMS, PLAZA -> RoomPlay.play(trial, load);
      case SNOWMAN -> new Search(trial, load, 2, 1.25).play();
      case STORM -> Storm.play(trial, load);
      case RESUME -> Outages.play(trial, load);
      case FAILOVER -> Failover.play(trial, load);
      case ROUTE -> Leaks.route(trial, load);
      case CHURN -> Leaks.churn(trial, load);
      case TRANSFER, BANK -> Audit.play(trial, load);
      case UNCACHED -> Uncached.play(trial, load);
      case COLD -> ColdStart.play(trial, load);
      case UPDATE -> {
        if (load.script() == Scripts.SUBMIT) {
          Audit.play(trial, load);
        } else {
          Steady.play(trial, load);
        }
      }
      case PING -> Steady.playAndReadLiveHeap(trial, load);
      case RELAY, RPC, ECHO, FANOUT, WANDER, BOT -> Steady.play(trial, load);
    }
  }
}
