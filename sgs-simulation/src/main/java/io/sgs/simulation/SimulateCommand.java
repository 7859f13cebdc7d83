package io.sgs.simulation;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import com.google.common.base.Stopwatch;
import io.sgs.simulation.cluster.Milestone;
import io.sgs.simulation.seed.Fault;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * {@code bin/sgs simulate}. Exits with 0, with 1 if a seed fails, and with 2 for a wrong command
 * line.
 */
@Command(
    name = "sgs simulate",
    description = "Runs the engine under simulated faults, and checks its promises.")
public final class SimulateCommand implements Callable<Integer> {
  private static final Duration DEFAULT_DURATION = Duration.ofMinutes(1);
  private static final Pattern DURATION = Pattern.compile("(\\d{1,6}) ?([smh])");

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The first seed, or with no duration the only one. By default a random one.")
  @Nullable Long seed;

  @Option(
      names = "--duration",
      paramLabel = "D",
      description =
          "How long to try one seed after another, such as 30s, 10m or 8h. By default 1m.")
  @Nullable Duration duration;

  @Option(names = "--trace", description = "Print each seed's history, and the engine's log.")
  boolean trace;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final PrintWriter out;

  private SimulateCommand(PrintWriter out) {
    this.out = out;
  }

  public static void main(String[] args) {
    System.exit(execute(new PrintWriter(System.out, true, Charset.defaultCharset()), args));
  }

  static int execute(PrintWriter out, String... args) {
    return new CommandLine(new SimulateCommand(out))
        .setExpandAtFiles(false)
        .registerConverter(Duration.class, SimulateCommand::parseDuration)
        .execute(args);
  }

  @Override
  public Integer call() {
    showEngineLog(trace);
    long first = seed != null ? seed : ThreadLocalRandom.current().nextLong(1_000_000_000_000L);
    Duration limit = duration != null ? duration : seed != null ? Duration.ZERO : DEFAULT_DURATION;
    out.printf("Starting at seed %d.%n", first);
    Stopwatch watch = Stopwatch.createStarted();
    var faults = new EnumMap<Fault, Long>(Fault.class);
    var milestones = new EnumMap<Milestone, Long>(Milestone.class);
    long seeds = 0;
    long commits = 0;
    do {
      long next = first + seeds++;
      Outcome lone = Simulation.run(next);
      ClusterSimulation.Result several = ClusterSimulation.run(next);
      for (Outcome outcome : List.of(lone, several.outcome())) {
        for (int i = 0; trace && i < outcome.history().size(); i++) {
          out.printf("%6d %s%n", i, outcome.history().get(i));
        }
        if (outcome.violation().isPresent()) {
          out.printf("%,d passed, and then:%n%s%n", seeds - 1, outcome.report());
          return 1;
        }
      }
      commits += lone.commits();
      lone.faults().forEach((fault, count) -> faults.merge(fault, (long) count, Long::sum));
      several.milestones().forEach((what, count) -> milestones.merge(what, count, Long::sum));
    } while (watch.elapsed().compareTo(limit) < 0);
    out.printf(
        "%,d passed in %s, with %,d commits checked and these faults:%n", seeds, watch, commits);
    faults.forEach((fault, count) -> out.printf("%,12d %s%n", count, fault));
    out.println("The runs of several live nodes reached these:");
    milestones.forEach((what, count) -> out.printf("%,12d %s%n", count, what));
    return 0;
  }

  /** The engine rightly warns of each fault, which would bury everything else. */
  static void showEngineLog(boolean shown) {
    if (LoggerFactory.getILoggerFactory() instanceof LoggerContext logs) {
      logs.getLogger(org.slf4j.Logger.ROOT_LOGGER_NAME).setLevel(shown ? Level.INFO : Level.OFF);
    }
  }

  private static Duration parseDuration(String text) {
    Matcher parts = DURATION.matcher(text);
    if (!parts.matches()) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is no duration. Write one like 30s, 10m or 8h.");
    }
    return Duration.parse("PT" + parts.group(1) + parts.group(2));
  }
}
