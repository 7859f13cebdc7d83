package io.sgs.acceptance.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command that a page prints.
 *
 * @param lastOutput the last line that the page shows it printing, if it shows any
 */
record PrintedCommand(String text, @Nullable String lastOutput) {
  /** The programs that are safe to run in a test, and by which a command is known in a sentence. */
  private static final Pattern KNOWN =
      Pattern.compile(
          "([A-Z_]+=('[^']*'|\\w+) )?(\\S*bin/sgs|mvn|npm|javac|jlink|curl|nc|openssl|psql|pg_dump"
              + "|pg_restore|cd|mkdir|chmod|find|printf|\\{ echo) .*");

  /** A synopsis, such as "bin/sgs new NAME", or a command's bare name. */
  private static final Pattern NOT_WHOLE =
      Pattern.compile(
          ".*( \\.\\.\\.| \\[| [A-Z]{3,}\\b|-Dkey=value).*|bin/sgs (dev|run|new|types|load|store( \\w+)?)");

  private static final Pattern BLOCK =
      Pattern.compile("^ *```(\\w*) *\\n(.*?)^ *```", Pattern.DOTALL | Pattern.MULTILINE);
  private static final Pattern SPAN = Pattern.compile("`([^`]+)`");

  /** Those in blocks, in order, and then those in sentences and tables. */
  static List<PrintedCommand> allIn(String page) {
    List<PrintedCommand> commands = new ArrayList<>();
    for (MatchResult block : BLOCK.matcher(page).results().toList()) {
      switch (block.group(1)) {
        case "sh", "bash", "shell" -> commands.addAll(inScript(block.group(2)));
        case "console" -> commands.addAll(inTranscript(block.group(2)));
        case "" ->
            inScript(block.group(2)).stream()
                .filter(PrintedCommand::isKnown)
                .forEach(commands::add);
        default -> {}
      }
    }
    SPAN.matcher(BLOCK.matcher(page).replaceAll(""))
        .results()
        .map(span -> new PrintedCommand(span.group(1).replaceAll("\\s+", " "), null))
        .filter(span -> span.isKnown() && !NOT_WHOLE.matcher(span.text).matches())
        .filter(span -> !commands.contains(span))
        .forEachOrdered(commands::add);
    return commands;
  }

  private static List<PrintedCommand> inScript(String script) {
    return script
        .replaceAll("( *\\\\|(?<=\\|))\\n *", " ")
        .lines()
        .map(line -> line.replaceFirst("(^| )#( .*)?$", "").strip())
        .filter(line -> !line.isEmpty())
        .map(line -> new PrintedCommand(line, null))
        .toList();
  }

  private static List<PrintedCommand> inTranscript(String transcript) {
    return Pattern.compile("^\\$ ", Pattern.MULTILINE)
        .splitAsStream(transcript)
        .filter(part -> !part.isBlank())
        .map(part -> part.strip().lines().toList())
        .map(
            lines ->
                new PrintedCommand(
                    lines.get(0), lines.size() > 1 ? lines.get(lines.size() - 1) : null))
        .toList();
  }

  boolean isKnown() {
    return KNOWN.matcher(text).matches();
  }
}
