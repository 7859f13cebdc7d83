package io.sgs.perf.scenario;

import static io.sgs.perf.process.UsageException.within;
import static java.util.Objects.requireNonNullElse;

import io.sgs.perf.generator.Shape;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.server.ServerKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The options that shape the load. What is not given comes from the scenario. */
public final class SizeOptions {
  static final int MAX_CLIENTS = 100_000_000;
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
  int inFlight = 1;

  @Option(names = "--size", paramLabel = "BYTES", description = "Of a message's payload (32).")
  int messageBytes = 32;

  @Option(
      names = "--accounts",
      paramLabel = "N",
      description = "transfer: how many accounts (1000).")
  public int accounts = 1000;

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
  List<FailoverScenario.Failure> failures = new ArrayList<>();

  @Option(
      names = "--players",
      hidden = true,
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
      hidden = true,
      description = "update: each request submits a score to one leaderboard instead.")
  boolean submit;

  @Option(
      names = "--own-account",
      hidden = true,
      description = "uncached: each client pays from one account, so only the payee is cold.")
  boolean ownAccount;

  @Option(
      names = "--durable",
      hidden = true,
      description = "rooms, matches: play on periodic tasks, in place of rooms.")
  boolean durable;

  @Option(
      names = "--churn",
      hidden = true,
      description = "rooms: players leave and rooms close every 3 s, and memory must not grow.")
  boolean churn;

  @Option(
      names = "--beside",
      paramLabel = "WORK",
      description =
          "rooms, plaza: what the world does meanwhile: nothing, transfer, update or stall.")
  RoomsScenario.Beside beside = RoomsScenario.Beside.NOTHING;

  @Option(
      names = "--beside-clients",
      hidden = true,
      paramLabel = "N",
      description = "How many clients transfer or update beside the rooms (200).")
  int besideClients = 200;

  @Option(
      names = "--beside-rate",
      hidden = true,
      paramLabel = "N",
      description = "Requests a second from each of those, or 0 for no pause (half of their peak).")
  @Nullable Double besideRate;

  @Option(
      names = "--reloads",
      paramLabel = "N",
      description = "Reload the game this often during the measurement, after as long a calm.")
  public int reloads;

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
  public void configure(Scenario scenario, ServerChoice server) {
    CommandSpec untouched = CommandSpec.forAnnotatedObject(new SizeOptions());
    for (OptionSpec option : CommandSpec.forAnnotatedObject(this).options()) {
      String flag = option.longestName();
      String takers = Scenarios.list(each -> takes(each, flag), "and");
      Object value = option.getValue();
      UsageException.unless(
          takers.isEmpty()
              || takes(scenario, flag)
              || Objects.equals(value, untouched.findOption(flag).getValue()),
          flag + " goes with " + takers + ".");
    }
    within("--size", messageBytes, Stamp.BYTES, MAX_MESSAGE_BYTES);
    within("--channel-size", channelSize, 1, MAX_CLIENTS);
    within("--senders", senders, 1, channelSize);
    scenario.configure(this, server);
    int fewest = scenario.traits().fewestClients();
    within("--clients", clients(scenario), fewest, MAX_CLIENTS);
    within(
        "--from",
        requireNonNullElse(firstStep, fewest),
        scenario.isSearch() ? fewest : 1,
        MAX_CLIENTS);
    within("--in-flight", inFlight, 1, MAX_BYTES_IN_FLIGHT / messageBytes);
    within("--accounts", accounts, 2, scenario.traits().maxAccounts());
    within("--kills", kills, 0, 10_000);
    within("--reloads", reloads, 0, 100_000);
    double perSecond = rate(scenario);
    UsageException.unless(
        (perSecond == 0 && scenario.traits().rate() == 0)
            || (perSecond >= 0.0001 && perSecond <= scenario.traits().maxRate()),
        "--rate must be from 0.0001 to " + scenario.traits().maxRate() + ".");
    UsageException.unless(skew >= 0 && skew <= 3, "--skew must be from 0 to 3.");
    UsageException.unless(
        duration == null || !duration.isZero(), "--duration must be more than 0.");
    UsageException.unless(
        maxGrowthPercent == null || maxGrowthPercent >= 0, "--max-growth must be 0 or more.");
  }

  private static boolean takes(Scenario scenario, String flag) {
    return List.of(scenario.traits().flags()).contains(flag);
  }

  public Load load(Scenario scenario, ServerChoice server, @Nullable Duration p99) {
    var shape =
        new Shape(
            clients(scenario),
            inFlight,
            rate(scenario),
            messageBytes,
            accounts,
            skew,
            server.kind() == ServerKind.COLYSEUS
                ? scenario.traits().colyseusGame().roomSize(channelSize)
                : channelSize,
            senders,
            password,
            bot,
            resumable && !server.isBaseline());
    return new Load(scenario, this, server, shape, p99);
  }

  int clients(Scenario scenario) {
    return requireNonNullElse(clients, scenario.traits().clients());
  }

  private double rate(Scenario scenario) {
    return requireNonNullElse(rate, scenario.traits().rate());
  }
}
