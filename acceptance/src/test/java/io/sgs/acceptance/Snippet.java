package io.sgs.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A piece of Java on a page, with the marker that {@link DocSnippetsTest} explains. */
record Snippet(String page, int line, String marker, String argument, String code) {
  private static final Pattern SYNTAX =
      Pattern.compile(
          "<!-- java: hidden (?<hidden>.*?)-->"
              + "|(?:<!-- java: (\\w+)((?:(?!-->).)*)-->\\s*)?^ *```java *\\R(?<code>.*?)^ *```",
          Pattern.DOTALL | Pattern.MULTILINE);

  static List<Snippet> allIn(String page, String text) {
    return SYNTAX.matcher(text).results().map(match -> of(page, text, match)).toList();
  }

  private static Snippet of(String page, String text, MatchResult match) {
    int codeGroup = match.group(1) != null ? 1 : 4;
    int line = 1 + (int) text.chars().limit(match.start(codeGroup)).filter(c -> c == '\n').count();
    String marker = Objects.requireNonNullElse(match.group(2), "");
    assertThat(marker)
        .as("the marker before %s:%d", page, line)
        .isIn("", "replaces", "statements", "excerpt", "starter", "after", "standalone");
    String argument = Objects.requireNonNullElse(match.group(3), "").strip();
    return new Snippet(page, line, marker, argument, match.group(codeGroup));
  }

  /** The classes of the game that {@code sgs new village} writes. */
  static List<Snippet> ofStarter(Path root) throws IOException {
    Path templates = root.resolve("sgs-launcher/src/main/resources/io/sgs/launcher/project");
    var snippets = new ArrayList<Snippet>();
    for (String type : List.of("Village", "Meadow", "Bags", "Trades", "Chat", "VillageBot")) {
      String source = Files.readString(templates.resolve(type + ".java"));
      snippets.add(new Snippet(type, 1, "", "", source.replace("{{package}}", "village")));
    }
    return snippets;
  }

  /** Whole types, after any imports, on the lines that the code has on its page. */
  String compilationUnit() {
    String padding = "\n".repeat(line - 1);
    if (!marker.equals("statements")) {
      return padding + code;
    }
    String parameters = argument.replaceFirst("^given", "").replaceAll("\\s+", " ");
    return "%sclass Line%d { void run(%s) throws Exception { %s}}"
        .formatted(padding, line, parameters, code);
  }

  void checkExcerpt(Path root) throws IOException {
    String source = withoutSpace(Files.readString(root.resolve(argument)));
    int from = 0;
    for (String part : code.split("(?m)^\\s*// \\.\\.\\.\\s*$", -1)) {
      int found = source.indexOf(withoutSpace(part), from);
      if (found < 0) {
        fail("%s:%d quotes what %s does not say:%n%s", page, line, argument, part);
      }
      from = found + withoutSpace(part).length();
    }
  }

  private static String withoutSpace(String text) {
    return text.replaceAll("\\s+", "");
  }
}
