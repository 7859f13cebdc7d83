package io.sgs.perf;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps passwords and keys that are on the command line out of the reports. */
final class Secrets {
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?is)([^=]*(?:password|secret|token|key)=).*");
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

  private Secrets() {}

  static String hide(String argument) {
    Matcher assignment = ASSIGNMENT.matcher(argument);
    return assignment.find() ? argument.substring(0, assignment.end(1)) + "..." : argument;
  }

  /** The command as a shell would take it. */
  static String command(List<String> arguments) {
    var command = new StringBuilder("bin/sgs load");
    String previous = "";
    for (String argument : arguments) {
      String word = previous.equals("--password") ? "..." : hide(argument);
      command
          .append(' ')
          .append(
              PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'");
      previous = argument;
    }
    return command.toString();
  }
}
