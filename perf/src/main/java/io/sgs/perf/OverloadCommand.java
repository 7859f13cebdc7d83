package io.sgs.perf;

import io.sgs.perf.overload.Case;
import io.sgs.perf.overload.OverloadTrial;
import io.sgs.perf.process.TempFolder;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.server.ServerJvm;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "sgs load overload",
    sortOptions = false,
    description = "Abuses a server of its own while bystanders play, and checks that it recovers.")
final class OverloadCommand {
  private static final double MIB = 1 << 20;

  @Option(
      names = "--cases",
      split = ",",
      paramLabel = "NAME",
      description = "Any of ${COMPLETION-CANDIDATES}, in turn on one server (all).")
  List<Case> cases = new ArrayList<>();

  @Option(names = "--clients", paramLabel = "N", description = "The most culprits in any case.")
  int clients = Integer.MAX_VALUE;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      description = "How long a case lasts, unless the server ends it.")
  @Nullable Duration duration;

  @Option(
      names = "--p99",
      paramLabel = "TIME",
      description = "The bystanders' limit, in all cases but twice (250ms).")
  Duration p99 = Duration.ofMillis(250);

  @Option(
      names = "--min-share",
      paramLabel = "PERCENT",
      description = "The share of its peak that the server must hold in twice (80).")
  int minShare = 80;

  @Option(names = "--heap", paramLabel = "SIZE", description = "As for -Xmx (256m).")
  String heap = "256m";

  @Option(names = "-D", paramLabel = "key=value", description = "A setting of the server.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "-J", paramLabel = "OPTION", description = "An option for its JVM.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--store-dir",
      paramLabel = "DIR",
      description = "Where the temporary store goes.")
  Path storeDir = Path.of(System.getProperty("java.io.tmpdir"));

  @Option(names = "--log", description = "Print the server's log too.")
  boolean showsLog;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  static int run(List<String> arguments, PrintWriter out) {
    OverloadCommand command = Arguments.parse(new OverloadCommand(), arguments);
    if (command.help) {
      Arguments.parser(command).usage(out);
      return Main.PASSED;
    }
    UsageException.within("--clients", command.clients, 1, Integer.MAX_VALUE);
    UsageException.within("--min-share", command.minShare, 0, 100);
    return command.perform(out);
  }

  private int perform(PrintWriter out) {
    int status = Main.PASSED;
    Consumer<String> log = showsLog ? out::println : line -> {};
    try (var folder = new TempFolder(storeDir);
        var trial =
            new OverloadTrial(
                settings, ServerJvm.options(null, heap, jvmOptions), folder.path(), log)) {
      for (Case abuse : cases.isEmpty() ? List.of(Case.values()) : cases) {
        out.println(abuse.label());
        Duration time = duration == null ? abuse.duration : duration;
        OverloadTrial.Result result =
            trial.run(abuse, Math.min(clients, abuse.clients), time, minShare);
        print(result, out);
        if (abuse != Case.TWICE && result.p99().compareTo(p99) > 0) {
          out.println("  MISSED      the bystanders' p99 is over " + p99.toMillis() + " ms");
          status = Main.MISSED_THRESHOLD;
        }
      }
    }
    return status;
  }

  private static void print(OverloadTrial.Result result, PrintWriter out) {
    out.println("  culprits    " + result.culprits());
    out.printf(
        "  bystanders  p99 %d ms, max %d ms%n", result.p99().toMillis(), result.max().toMillis());
    out.printf(
        "  at most     %.0f MiB heap, %.0f MiB direct, %.0f MiB resident, %d files%n",
        result.peak().heap() / MIB,
        result.peak().direct() / MIB,
        result.peak().resident() / MIB,
        result.peak().files());
    out.printf(
        "  recovered   in %d ms, to %.0f MiB of live heap, with %d bytes logged%n",
        result.recovery().toMillis(), result.liveHeapAfter() / MIB, result.loggedBytes());
  }
}
