package io.sgs.bootstrap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Puts together a server's JVM options, for {@code sgs run} and for the load harness. */
public final class JvmOptions {
  private static final String FILE = "conf/jvm.options";
  private static final String COLLECTOR = "-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC";
  private static final String HUGE_PAGES = "-XX:+UseTransparentHugePages";
  private static final Path HUGE_PAGE_MODES =
      Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

  private JvmOptions() {}

  /** Returns the defaults, then {@code conf/jvm.options}, then the user's options, which win. */
  public static List<String> forServer(Path home, List<String> user) throws IOException {
    return forServer(home, user, ArgumentFile::temporaryCopy);
  }

  static List<String> forServer(Path home, List<String> user, ArgumentFile.Copier copier)
      throws IOException {
    var options = new ArrayList<String>();
    // A later option wins, except that the JVM refuses two collectors, or a heap that starts above
    // its limit. So the file's options of those kinds are left out.
    var leftOut = new ArrayList<String>();
    var chosen = new ArrayList<>(user);
    fromEnvironment().values().forEach(value -> chosen.addAll(List.of(value.split("[\\s\"']+"))));
    if (chosen.stream().anyMatch(option -> option.matches(COLLECTOR))) {
      leftOut.add(COLLECTOR);
    }
    if (chosen.stream().anyMatch(option -> option.startsWith("-Xmx"))) {
      leftOut.add("-Xms\\w+");
    }
    // Most of a transaction's time goes on finding objects in memory, which huge pages make
    // cheaper.
    if (hasHugePages()) {
      options.add(HUGE_PAGES);
    } else {
      leftOut.add(Pattern.quote(HUGE_PAGES));
    }
    Path file = home.resolve(FILE);
    if (Files.exists(file)) {
      options.add("@" + ArgumentFile.prepare(file, leftOut, copier));
    }
    options.addAll(user);
    return options;
  }

  /** Returns the lines of {@code conf/jvm.options} that are not comments. */
  static List<String> linesOfFile(Path home) throws IOException {
    Path file = home.resolve(FILE);
    return Files.exists(file)
        ? Files.readAllLines(file, ISO_8859_1).stream()
            .filter(line -> !line.strip().startsWith("#"))
            .toList()
        : List.of();
  }

  /**
   * Returns the variables from which every JVM takes options. The scripts hold them back under
   * other names, so that the user's debugger or agent does not start in this JVM.
   */
  static Map<String, String> fromEnvironment() {
    var variables = new HashMap<String, String>();
    for (String name : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
      String value = System.getenv().getOrDefault("HELD_" + name, "");
      if (!value.isEmpty()) {
        variables.put(name, value);
      }
    }
    return variables;
  }

  /**
   * Splits {@code JAVA_OPTS} at spaces, except within quotes or, outside Windows, after a
   * backslash.
   */
  static List<String> split(String text) {
    var words = new ArrayList<String>();
    var word = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '"' || next == '\'') {
        int end = text.indexOf(next, i + 1);
        if (end < 0) {
          throw new LaunchException("JAVA_OPTS has an unclosed quote. Close it.");
        }
        word.append(text, i + 1, end);
        i = end;
      } else if (next == '\\' && !Handover.WINDOWS && i + 1 < text.length()) {
        word.append(text.charAt(++i));
      } else if (Character.isWhitespace(next)) {
        words.add(word.toString());
        word.setLength(0);
      } else {
        word.append(next);
      }
    }
    words.add(word.toString());
    words.removeIf(String::isEmpty);
    return words;
  }

  private static boolean hasHugePages() throws IOException {
    return Files.isReadable(HUGE_PAGE_MODES)
        && !Files.readString(HUGE_PAGE_MODES, ISO_8859_1).contains("[never]");
  }
}
