package io.sgs.perf;

import static java.util.Objects.requireNonNullElse;

import io.sgs.example.skirmish.Arena;
import io.sgs.perf.game.ArenaGame;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.loot.Looters;
import io.sgs.perf.scenario.Beside;
import io.sgs.perf.scenario.Failure;
import io.sgs.perf.scenario.Load;
import io.sgs.perf.scenario.Scenario;
import io.sgs.perf.script.Scripts;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.server.ServerKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape the load. What is not given comes from the scenario. */
final class SizeOptions {
  private static final int MAX_CLIENTS = 100_000_000;
  private static final int MAX_MESSAGE_BYTES = 65_000;
  private static final int MAX_BYTES_IN_FLIGHT = 2 << 20;

  @Option(
      names = "--clients",
      paramLabel = "N",
      description = "How many; in a search, the most to try.")
  @Nullable Integer clients;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      description = "Of the measurement; in a search, of each step.")
  @Nullable Duration duration;

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      description = "Load that runs before the measurement.")
  @Nullable Duration warmUp;

  @Option(
      names = "--ramp",
      paramLabel = "TIME",
      description = "Spread the logins over this long (as fast as they are taken).")
  Duration ramp = Duration.ZERO;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description =
          "Messages a second from each client, in an open loop; in route, from all together.")
  @Nullable Double rate;

  @Option(
      names = "--in-flight",
      paramLabel = "N",
      description = "Unanswered messages per sender in a closed loop (1; fanout 16).")
  @Nullable Integer inFlight;

  @Option(names = "--size", paramLabel = "BYTES", description = "Of a message's payload (32).")
  int messageBytes = 32;

  @Option(
      names = "--accounts",
      paramLabel = "N",
      description = "transfer: how many accounts; with --submit, players on the board (1000).")
  int accounts = 1000;

  @Option(
      names = "--skew",
      paramLabel = "EXPONENT",
      description = "transfer: choose accounts by Zipf's law, with an exponent of up to 3 (0).")
  double skew;

  @Option(
      names = "--channels",
      paramLabel = "N",
      description = "fanout: how many channels (as many as --clients fill).")
  @Nullable Integer channels;

  @Option(
      names = "--channel-size",
      paramLabel = "N",
      description = "fanout: members of each (10). plaza: the most players in a room (10000).")
  int channelSize = 10;

  @Option(
      names = "--senders",
      paramLabel = "N",
      description = "fanout: members of each who broadcast (1).")
  int senders = 1;

  @Option(
      names = "--from",
      paramLabel = "N",
      description =
          "In a search, the clients of the first step (500; your game 20; arena and matches 40).")
  @Nullable Integer firstStep;

  @Option(
      names = "--max-growth",
      paramLabel = "PERCENT",
      description =
          "route, churn: how much live memory may grow after warm-up (2; churn on your game 10).")
  @Nullable Double maxGrowthPercent;

  @Option(
      names = "--kills",
      paramLabel = "N",
      description = "resume: how often to kill the server (3).")
  int kills = 3;

  @Option(
      names = "--failures",
      split = ",",
      paramLabel = "NAME",
      description = "failover: any of ${COMPLETION-CANDIDATES} (all).")
  List<Failure> failures = new ArrayList<>();

  @Option(
      names = "--players",
      paramLabel = "N",
      description = "failover: how many more clients queue and play matches of four (48).")
  @Nullable Integer players;

  @Option(
      names = "--resumable",
      description = "The clients ask for resumable sessions, except of baselines.")
  boolean resumable;

  @Option(
      names = "--typed",
      description =
          "echo, transfer: send typed requests in place of raw bytes, except to baselines.")
  boolean typed;

  @Option(
      names = "--submit",
      description = "update: each request submits a score to one leaderboard instead.")
  boolean submit;

  @Option(
      names = "--own-account",
      description = "uncached: each client pays from one account, so only the payee is cold.")
  boolean ownAccount;

  @Option(
      names = "--durable",
      description = "rooms, matches: play on periodic tasks, in place of rooms.")
  boolean durable;

  @Option(
      names = "--beside",
      paramLabel = "WORK",
      description =
          "rooms, plaza: what the world does meanwhile: nothing, transfer, update or stall.")
  Beside beside = Beside.NOTHING;

  @Option(
      names = "--beside-clients",
      paramLabel = "N",
      description = "How many clients transfer or update beside the rooms (200).")
  int besideClients = 200;

  @Option(
      names = "--beside-rate",
      paramLabel = "N",
      description = "Requests a second from each of those, or 0 for no pause (half of their peak).")
  @Nullable Double besideRate;

  @Option(
      names = "--reloads",
      paramLabel = "N",
      description = "Reload the game this often during the measurement, after as long a calm.")
  int reloads;

  @Option(
      names = "--bot",
      paramLabel = "CLASS",
      description = "bot, capacity: your io.sgs.bot.Bot, which plays each client.")
  @Nullable String bot;

  @Option(
      names = "--password",
      paramLabel = "TEXT",
      description = "What the built-in clients log in with.")
  String password = "load-test-password";

  /**
   * Checks the options against the scenario as named, in whose place a baseline may run another.
   */
  void check(Scenario scenario) {
    UsageException.unless(
        !typed || List.of(Scenario.ECHO, Scenario.TRANSFER, Scenario.BANK).contains(scenario),
        "--typed goes with echo, transfer and bank.");
    UsageException.unless(
        players == null || scenario == Scenario.FAILOVER, "--players goes with failover.");
    UsageException.unless(!submit || scenario == Scenario.UPDATE, "--submit goes with update.");
    UsageException.unless(
        !ownAccount || scenario == Scenario.UNCACHED, "--own-account goes with uncached.");
    UsageException.unless(
        !submit || clients(scenario) <= accounts,
        "With --submit each client is on the board, so --accounts must be at least --clients.");
    UsageException.unless(
        !durable || scenario == Scenario.ROOMS || scenario == Scenario.MATCHES,
        "--durable goes with rooms and matches.");
    UsageException.unless(
        beside == Beside.NOTHING || scenario == Scenario.ROOMS || scenario == Scenario.PLAZA,
        "--beside goes with rooms and plaza.");
    UsageException.unless(
        besideRate == null || besideRate == 0 || (besideRate >= 0.0001 && besideRate <= 1e6),
        "--beside-rate must be 0, or from 0.0001 to 1000000.");
    UsageException.unless(
        reloads == 0 || scenario.takesReloads(),
        "--reloads goes with a steady load, such as update, rooms or bot.");
    UsageException.unless(skew >= 0 && skew <= 3, "--skew must be from 0 to 3.");
    UsageException.unless(
        skew == 0 || scenario.isTransfer(), "--skew goes with transfer, bank and uncached.");
  }

  /** {@code withRelease} says whether another release is among the servers of this run. */
  Load load(
      Scenario scenario,
      ServerOptions server,
      ServerKind kind,
      @Nullable Duration p99,
      boolean withRelease) {
    boolean baseline = kind != ServerKind.SGS;
    boolean foreignGame = server.isForeignGame();
    Scenario.Defaults defaults = scenario.defaults();
    boolean arena = scenario == Scenario.ARENA || scenario == Scenario.MATCHES;
    Shape shape = shape(scenario, baseline);
    Duration measured = requireNonNullElse(duration, Duration.ofSeconds(defaults.seconds()));
    UsageException.unless(!measured.isZero(), "--duration must be more than 0.");
    UsageException.unless(
        !resumable || (scenario != Scenario.STORM && scenario != Scenario.CHURN),
        "--resumable does not go with storm or churn, whose sessions must end with their links.");
    boolean churnsUsersGame = scenario == Scenario.CHURN && server.app != null;
    // What a real game holds at a given moment, such as matches and their timers, varies more.
    double growthPercent = requireNonNullElse(maxGrowthPercent, churnsUsersGame ? 10.0 : 2.0);
    UsageException.unless(growthPercent >= 0, "--max-growth must be 0 or more.");
    UsageException.unless(
        bot == null || scenario.takesBots(), "--bot goes with the scenarios bot and capacity.");
    UsageException.unless(
        bot != null || scenario != Scenario.BOT, "The scenario bot needs --bot CLASS.");
    Scripts script = scenario.script(foreignGame, shape.rate() > 0);
    if (typed && !baseline) {
      script = scenario.isTransfer() ? Scripts.TYPED_TRANSFER : Scripts.TYPED_ECHO;
    }
    if (submit && !baseline) {
      script = Scripts.SUBMIT;
    }
    if (ownAccount) {
      script = Scripts.OWN_ACCOUNT_TRANSFER;
    }
    if (durable && !baseline) {
      script = Scripts.DURABLE_MATCH;
    }
    if (scenario.hasRooms() && kind == ServerKind.COLYSEUS) {
      script = Scripts.COLYSEUS_MATCH;
    }
    if (churnsUsersGame) {
      script = Scripts.RETURNING_GUEST;
    }
    // The few logins that time a user's game take a while to get its code compiled.
    int warmUpSeconds =
        foreignGame && scenario == Scenario.CAPACITY ? 10 : defaults.warmUpSeconds();
    return new Load(
        bot == null ? script : Scripts.BOT,
        shape,
        foreignGame,
        ramp,
        requireNonNullElse(warmUp, Duration.ofSeconds(warmUpSeconds)),
        measured,
        within(
            "--from",
            requireNonNullElse(firstStep, arena ? 40 : foreignGame ? 20 : 500),
            arena ? ArenaGame.SEATS : scenario == Scenario.SNOWMAN ? 2 : 1,
            MAX_CLIENTS),
        requireNonNullElse(p99, Duration.ofMillis(arena ? 10 : 100)),
        growthPercent,
        within("--kills", kills, 0, 10_000),
        failures.isEmpty() ? List.of(Failure.values()) : failures,
        players(withRelease),
        baseline ? Beside.NOTHING : beside,
        within("--beside-clients", besideClients, 1, MAX_CLIENTS),
        requireNonNullElse(besideRate, Double.NaN),
        within("--reloads", reloads, 0, 100_000));
  }

  private int players(boolean withRelease) {
    int count = within("--players", requireNonNullElse(players, withRelease ? 0 : 48), 0, 1000);
    UsageException.unless(
        count % Looters.PER_MATCH == 0,
        "--players must be a multiple of %d, so that nobody is left without a match."
            .formatted(Looters.PER_MATCH));
    UsageException.unless(
        count == 0 || !withRelease,
        "Another release plays its own game of failover, so --against DIR takes no --players.");
    return count;
  }

  private Shape shape(Scenario scenario, boolean baseline) {
    double perSecond = requireNonNullElse(rate, scenario.defaults().rate());
    boolean ticks = scenario == Scenario.PING || scenario == Scenario.ARENA;
    UsageException.unless(
        (perSecond == 0 && scenario.defaults().rate() == 0)
            || (perSecond >= 0.0001 && perSecond <= (ticks ? 1e3 : 1e6)),
        "--rate must be from 0.0001 to " + (ticks ? "1000." : "1000000."));
    within("--size", messageBytes, Stamp.BYTES, MAX_MESSAGE_BYTES);
    within("--channel-size", channelSize, 1, scenario == Scenario.PLAZA ? 10_000 : MAX_CLIENTS);
    // A baseline plays update as an echo, and has no use for the accounts.
    boolean filled = scenario == Scenario.UNCACHED || scenario == Scenario.UPDATE || baseline;
    return new Shape(
        clients(scenario),
        within(
            "--in-flight",
            requireNonNullElse(inFlight, scenario == Scenario.FANOUT ? 16 : 1),
            1,
            MAX_BYTES_IN_FLIGHT / messageBytes),
        perSecond,
        messageBytes,
        within("--accounts", accounts, 2, filled ? 10_000_000 : TransferGame.MAX_OPENED_AT_ONCE),
        skew,
        scenario == Scenario.ROOMS || scenario == Scenario.MATCHES ? Arena.PLAYERS : channelSize,
        within("--senders", senders, 1, channelSize),
        password,
        bot,
        scenario == Scenario.RESUME || scenario == Scenario.FAILOVER || (resumable && !baseline));
  }

  private int clients(Scenario scenario) {
    int count = requireNonNullElse(clients, scenario.defaults().clients());
    if (scenario == Scenario.FANOUT) {
      if (clients == null) {
        count =
            channelSize
                * within(
                    "--channels",
                    requireNonNullElse(channels, Math.max(1, count / channelSize)),
                    1,
                    MAX_CLIENTS / channelSize);
      }
      UsageException.unless(
          count % channelSize == 0 && (channels == null || channels == count / channelSize),
          "--clients must be --channels times --channel-size, which is " + channelSize + ".");
    }
    int fewest =
        scenario == Scenario.ARENA || scenario == Scenario.MATCHES
            ? ArenaGame.SEATS
            : scenario == Scenario.RELAY || scenario == Scenario.SNOWMAN ? 2 : 1;
    return within("--clients", count, fewest, MAX_CLIENTS);
  }

  static int within(String option, int value, int least, int most) {
    UsageException.unless(
        value >= least && value <= most,
        "%s must be from %d to %d, not %d.".formatted(option, least, most, value));
    return value;
  }
}
