package io.sgs.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StallDetectorTest {
  private final ManualPlatform clock = new ManualPlatform(1, 0);
  private boolean hasWork = true;
  private boolean databaseIsAway;
  private long completed = 1;
  private StallDetector detector;

  @BeforeEach
  void start() {
    var parts = List.of(new StallDetector.Part("a part", () -> hasWork, () -> completed));
    detector = new StallDetector(() -> parts, () -> databaseIsAway, Duration.ofSeconds(15));
    clock.startStage("health", detector);
    clock.runUntilIdle();
  }

  private boolean isStalledAfter(int seconds) {
    clock.advance(Duration.ofSeconds(seconds));
    return detector.isStalled();
  }

  @Test
  void aStallBeginsAtTheTimeOutAndEndsWithProgress() {
    assertThat(isStalledAfter(14)).isFalse();
    assertThat(isStalledAfter(1)).isTrue();
    assertThat(isStalledAfter(60)).isTrue();
    completed++;
    assertThat(isStalledAfter(1)).isFalse();
  }

  @Test
  void idlingIsNoStall() {
    hasWork = false;
    assertThat(isStalledAfter(60)).isFalse();
  }

  @Test
  void timeWithoutTheDatabaseDoesNotCount() {
    databaseIsAway = true;
    assertThat(isStalledAfter(60)).isFalse();
    databaseIsAway = false;
    assertThat(isStalledAfter(14)).isFalse();
    assertThat(isStalledAfter(1)).isTrue();
  }

  @Test
  void aPauseOfTheWholeProcessIsNoStall() {
    clock.skip(Duration.ofHours(1));
    assertThat(isStalledAfter(1)).isFalse();
  }
}
