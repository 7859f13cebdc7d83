package io.sgs.acceptance;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.sgs.acceptance.commands.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles every {@code java} block of README.md and docs/, and runs those that are JUnit tests.
 *
 * <p>A block is one or more whole top-level types, and a page's blocks are compiled together. The
 * usual imports ({@link Page#USUAL_IMPORTS}) are supplied, except on the {@linkplain Manual#PATH
 * path}, whose code is pasted as it stands and whose pages count as one. A comment on the line
 * before a block makes it something else:
 *
 * <dl>
 *   <dt>{@code <!-- java: replaces -->}
 *   <dd>Its types take the place of earlier ones of the same names. The page is compiled, and its
 *       tests so far are run, both before and after.
 *   <dt>{@code <!-- java: statements -->} or {@code <!-- java: statements given String name, int n
 *       -->}
 *   <dd>It is the body of a method with those parameters. It is compiled and not run.
 *   <dt>{@code <!-- java: excerpt path/from/the/root/File.java -->}
 *   <dd>It is part of that file, whitespace aside. A line {@code // ...} stands for anything.
 *   <dt>{@code <!-- java: standalone -->}
 *   <dd>It is compiled with only the imports that it shows, so a reader can paste it into a file.
 *   <dt>{@code <!-- java: starter -->}
 *   <dd>It is compiled together with the game that {@code sgs new village} writes.
 *   <dt>{@code <!-- java: after some code -->}
 *   <dd>It is inserted after that code, in the one earlier type that has it.
 * </dl>
 *
 * <p>{@code <!-- java: hidden record Sword(int damage) {} -->}, anywhere, declares types that the
 * page uses and does not show.
 */
class DocSnippetsTest {
  private static final Path ROOT = Path.of("..");

  @TempDir Path scratch;

  @ParameterizedTest
  @MethodSource("io.sgs.acceptance.commands.Manual#chosenPages")
  void theCodeOfEveryPageWorks(String page) throws IOException {
    var snippets = new ArrayList<Snippet>();
    for (String part : Manual.partsOf(page)) {
      snippets.addAll(Snippet.allIn(part, Files.readString(ROOT.resolve(part))));
    }
    new Page(snippets).check(ROOT, scratch);
  }

  @Test
  void aCompileErrorIsReportedAtItsLineOfThePage() {
    assertFails(
        """
        Text.

        <!-- java: statements given ClientSession session -->
        ```java
        session.getName();
        session.shout();
        ```
        """,
        "page.md:6",
        "shout");
  }

  @Test
  void aReplacementIsTestedBeforeAndAfter() throws IOException {
    String page =
        """
        ```java
        class Die { int faces = %d; }
        class DieTest { @Test void hasSixFaces() { assertEquals(6, new Die().faces); } }
        ```
        <!-- java: replaces -->
        ```java
        class Die { int faces = %d; }
        ```
        """;
    new Page("page.md", page.formatted(6, 6)).check(ROOT, scratch);
    assertFails(page.formatted(5, 6), "hasSixFaces", "<5>");
    assertFails(page.formatted(6, 7), "hasSixFaces", "<7>");
    assertFails(page.formatted(6, 6).replace("<!-- java: replaces -->", ""), "Die", "replaces");
  }

  @Test
  void anExcerptMustMatchItsFile() throws IOException {
    String page =
        """
        <!-- java: excerpt sgs-server/src/main/java/io/sgs/app/Task.java -->
        ```java
        public interface Task {
          // ...
              void %s()
                  throws Exception;
        ```
        """;
    new Page("page.md", page.formatted("run")).check(ROOT, scratch);
    assertFails(page.formatted("walk"), "page.md:3", "walk");
  }

  @Test
  void anInsertionIsCompiledInItsPlace() throws IOException {
    String page =
        """
        ```java
        class Die { int faces = 6; }
        ```
        <!-- java: after faces = %d; -->
        ```java
        int highest = %s;
        ```
        """;
    new Page("page.md", page.formatted(6, "faces")).check(ROOT, scratch);
    assertFails(page.formatted(6, "sides"), "sides");
    assertFails(page.formatted(7, "faces"), "page.md:6", "faces = 7;");
  }

  @Test
  void aStandaloneBlockGetsOnlyItsOwnImports() throws IOException {
    String page = "<!-- java: standalone -->\n```java\n%sclass Die { Random random; }\n```\n";
    new Page("page.md", page.formatted("import java.util.Random;")).check(ROOT, scratch);
    assertFails(page.formatted(""), "page.md:3", "Random");
  }

  @Test
  void anUnknownMarkerIsRefused() {
    assertFails("<!-- java: skip -->\n```java\nclass A {}\n```\n", "skip");
  }

  private void assertFails(String page, String... message) {
    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(() -> new Page("page.md", page).check(ROOT, scratch))
        .withMessageContainingAll(message);
  }
}
