package io.sgs.perf;

import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.process.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** {@code sgs bench}: JMH's own command line, with a status that tells of failure. */
final class Bench {
  private Bench() {}

  static int run(List<String> arguments, PrintWriter out) {
    try {
      var options =
          new CommandLineOptions(
              arguments.stream()
                  .map(word -> word.equals("--help") ? "-h" : word)
                  .toArray(String[]::new));
      if (options.shouldHelp()) {
        out.println(
            "Usage: sgs bench [PATTERN]... [JMH's options]\nRuns the benchmarks whose names match; -l lists them.\n");
        options.showHelp();
      } else if (options.shouldList() || options.shouldListWithParams()) {
        new Runner(options).listWithParams(options);
      } else if (options.shouldListProfilers()) {
        options.listProfilers();
      } else {
        new Runner(new OptionsBuilder().parent(options).shouldFailOnError(true).build()).run();
      }
      return Main.PASSED;
    } catch (CommandLineOptionException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    } catch (NoBenchmarksException e) {
      throw new UsageException("No benchmark matches. List them with -l.");
    } catch (RunnerException | IOException e) {
      throw new LoadFailure("The benchmarks failed: " + e.getMessage(), e);
    }
  }
}
