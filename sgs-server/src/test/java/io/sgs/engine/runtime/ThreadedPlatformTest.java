package io.sgs.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ThreadedPlatformTest {
  @Test
  void aStageThatStartsAfterTheCloseLeavesNoThread() {
    var platform = new ThreadedPlatform(getClass().getClassLoader());
    platform.close();

    platform.startStage("latecomer", () -> Stage.IDLE);

    assertThat(Thread.getAllStackTraces().keySet())
        .extracting(Thread::getName)
        .doesNotContain("sgs-latecomer");
  }
}
