package io.sgs.acceptance.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** README.md and the pages under docs/, each named by its path from the top of the checkout. */
public final class Manual {
  private static final Path ROOT = Path.of("..");

  /** The walk-through. Each page builds on the earlier ones, so they are checked as one page. */
  public static final List<String> PATH =
      Stream.of("start", "world", "rooms", "players", "testing", "deploying")
          .map(name -> "docs/" + name + ".md")
          .toList();

  private Manual() {}

  public static List<String> pages() throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve("docs"))) {
      Stream<String> docs = files.map(file -> ROOT.relativize(file).toString().replace('\\', '/'));
      return Stream.concat(
              Stream.of("README.md"), docs.filter(name -> name.endsWith(".md")).sorted())
          .toList();
    }
  }

  /** The pages that match {@code -Dpages}, or all. The path's first page stands for the path. */
  static Stream<String> chosenPages() throws IOException {
    return pages().stream()
        .filter(Pattern.compile(System.getProperty("pages", "")).asPredicate())
        .map(page -> PATH.contains(page) ? PATH.get(0) : page)
        .distinct();
  }

  /** The pages that a chosen page stands for, in the order in which they are read. */
  public static List<String> partsOf(String chosenPage) {
    return PATH.contains(chosenPage) ? PATH : List.of(chosenPage);
  }

  static String read(String page) throws IOException {
    return Files.readString(ROOT.resolve(page));
  }

  /** The page's commands that have no {@link Excuse}. */
  static List<PrintedCommand> toRunIn(String page) throws IOException {
    return PrintedCommand.allIn(read(page)).stream()
        .filter(command -> Excuse.ALL.stream().noneMatch(excuse -> excuse.covers(page, command)))
        .toList();
  }
}
