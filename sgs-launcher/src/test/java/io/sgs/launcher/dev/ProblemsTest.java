package io.sgs.launcher.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProblemsTest {
  private final List<String> printed = new ArrayList<>();
  private final Problems problems =
      new Problems(new Project(Path.of("nowhere").toAbsolutePath()), printed::add);

  private List<String> messages() {
    return problems.all().stream().map(entry -> entry.problem().message()).toList();
  }

  @Test
  void aFloodOfExceptionsIsBoundedAndLeavesTheReasonForARefusal() {
    problems.refuse(List.of(Problem.ofBuild("why")));
    for (int i = 0; i < 100; i++) {
      problems.thrown("Task " + i, new IllegalStateException("x".repeat(100_000)), "a");
    }
    assertThat(messages())
        .hasSize(Problems.MAX_KEPT)
        .startsWith("why")
        .allMatch(message -> message.length() <= Problems.MAX_TEXT_CHARS)
        .anyMatch(message -> message.startsWith("Task 99"));
  }

  @Test
  void aRepeatIsShownOnceAndCannotStartALineOfTheTerminal() {
    problems.thrown("Say", new IllegalStateException("a\nsgs: b\rsgs: c"), "a");
    problems.thrown("Say", new IllegalStateException("a\nsgs: b\rsgs: c"), "a");
    assertThat(printed).hasSize(1);
    assertThat(printed.get(0).lines().skip(1)).hasSize(2).allMatch(line -> line.startsWith("  "));
  }

  @Test
  void aGoodBuildClearsAllButWhatItHasThrownItself() {
    problems.refuse(List.of(Problem.ofBuild("why")));
    long mark = problems.mark();
    problems.thrown("Old", new Error(), "old");
    problems.thrown("New", new Error(), "new");
    problems.clear(mark, "new");
    assertThat(messages()).containsExactly("New java.lang.Error");
  }
}
