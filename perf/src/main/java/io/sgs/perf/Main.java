package io.sgs.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.util.ResourceLeakDetector;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.process.UsageException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.ParameterException;

/** What {@code bin/sgs load} and {@code bin/sgs bench} start. */
public final class Main {
  static final int PASSED = 0;
  static final int FAILED = 1;
  static final int WRONG_USAGE = 2;
  static final int MISSED_THRESHOLD = 3;

  private Main() {}

  public static void main(String[] arguments) {
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    var out = new PrintWriter(System.out, true, UTF_8);
    var err = new PrintWriter(System.err, true, UTF_8);
    System.exit(run(List.of(arguments), out, err, isTerminal()));
  }

  /** Returns the exit status. */
  static int run(List<String> arguments, PrintWriter out, PrintWriter err, boolean terminal) {
    String command = arguments.isEmpty() ? "" : arguments.get(0);
    List<String> rest = arguments.stream().skip(1).toList();
    try {
      if (command.equals("bench")) {
        return Bench.run(rest, out);
      }
      if (!command.equals("load")) {
        throw new UsageException("The command is load or bench.");
      }
      if (!rest.isEmpty() && rest.get(0).equals("drone")) {
        return DroneCommand.run(rest.subList(1, rest.size()), out);
      }
      if (!rest.isEmpty() && rest.get(0).equals("overload")) {
        return OverloadCommand.run(rest.subList(1, rest.size()), out);
      }
      if (!rest.isEmpty() && rest.get(0).equals("state-age")) {
        return StateAgeCommand.run(rest.subList(1, rest.size()), out);
      }
      if (rest.isEmpty() || rest.contains("-h") || rest.contains("--help")) {
        LoadOptions.printHelp(rest.isEmpty() ? err : out);
        return rest.isEmpty() ? WRONG_USAGE : PASSED;
      }
      return Run.perform(rest, out, terminal);
    } catch (ParameterException | UsageException wrong) {
      err.println(
          "sgs: %s. See 'sgs help %s'."
              .formatted(String.valueOf(wrong.getMessage()).replaceFirst("\\.$", ""), command));
      return WRONG_USAGE;
    } catch (LoadFailure failure) {
      err.println("sgs: " + failure.getMessage());
      return FAILED;
    } finally {
      out.flush();
      err.flush();
    }
  }

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is newer than Java 17.
  private static boolean isTerminal() {
    // Java 22 to 24 have a console even when the output is piped.
    int java = Runtime.version().feature();
    return (java < 22 || java > 24)
        && System.console() != null
        && !"dumb".equals(System.getenv("TERM"));
  }
}
