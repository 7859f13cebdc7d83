package io.sgs.acceptance.commands;

import java.util.regex.Pattern;

/** Makes a command small and quick. It keeps every option, and lifts the limits on speed. */
final class SmallCommand {
  private static final int MOST = 20;

  /** The value of an option that sets a size, which is a list under --vary. */
  private static final Pattern SIZE =
      Pattern.compile("(?<=\\b(clients|from|channel-size|objects|timers)[ =])[\\d,]+");

  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private SmallCommand() {}

  static String of(String command) {
    if (command.contains("sgs load drone")) {
      return command;
    } else if (command.contains("sgs load overload")) {
      return withSmallSizes(command.replace(" overload", " overload --clients 20"))
          + " --duration 500ms --p99 1min --min-share 0 -Dsgs.login.timeout=1s"
          + " -Dsgs.net.partial.timeout=1s -Dsgs.session.outbox.size=16k"
          + " -Dsgs.session.outbox.grace=100ms -Dsgs.net.connections.max=36";
    } else if (command.contains("sgs load ")) {
      return load(command);
    } else if (command.contains("sgs bench ")) {
      return command
          + " -f 0 -wi 0 -i 1 -r 10ms -p entries=100 -p objects=100 -p removed=100"
          + " -p collection=HASH_MAP";
    } else if (command.contains("sgs simulate") && !command.contains("--trace")) {
      return command.replaceFirst(" --duration \\S+", "") + " --duration 1s";
    } else if (command.contains("mvn ")) {
      return command
              .replaceFirst("-Dkills=\\d+", "-Dkills=2")
              .replaceFirst("max_duration=\\w+", "max_duration=1s")
          + " --batch-mode --quiet";
    }
    // Without these options curl takes an HTTP error for success, and nc outlasts its input.
    return command
        .replaceFirst("^curl ", "curl --fail --no-progress-meter ")
        .replaceFirst("\\bnc (?!-N)", "nc -N ")
        .replaceAll("sleep \\d+", "sleep 1");
  }

  private static String load(String command) {
    // A limit on latency is missed by a run too short to time anything.
    boolean hasLatencyLimit = command.matches(".*( --p99 |load (capacity|arena|snowman)).*");
    boolean hasSize = command.matches(".* --(clients|channels) .*");
    return withSmallSizes(command.replaceAll(" --(warmup|duration|runs|kills|p99) \\w+", ""))
        + (hasSize ? "" : " --clients " + MOST)
        + (command.matches(".*load (bank|uncached).*") ? " --accounts " + MOST : "")
        + " --warmup 0 --runs 1 --kills 1 --failures stop --max-growth 1000"
        + (hasLatencyLimit ? " --p99 1min --duration 1s" : " --duration 200ms");
  }

  private static String withSmallSizes(String command) {
    return SIZE.matcher(command)
        .replaceAll(
            sizes ->
                NUMBER
                    .matcher(sizes.group())
                    .replaceAll(size -> "" + Math.min(MOST, Long.parseLong(size.group()))));
  }
}
