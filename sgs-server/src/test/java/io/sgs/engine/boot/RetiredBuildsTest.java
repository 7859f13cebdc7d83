package io.sgs.engine.boot;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.runtime.Alarms;
import io.sgs.engine.runtime.ManualPlatform;
import io.sgs.engine.testing.Warnings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RetiredBuildsTest {
  private final ManualPlatform platform = new ManualPlatform(1, 0);
  private final RetiredBuilds retired = new RetiredBuilds(new Alarms(platform));
  private final List<ClassLoader> held = new ArrayList<>(List.of(RetiredBuilds.newCanary()));

  @BeforeEach
  void retireTheHeldBuild() {
    retired.add("old", held.get(0), RetiredBuilds.newCanary());
    platform.advance(Duration.ofSeconds(10));
  }

  private void collect() {
    System.gc();
    platform.advance(Duration.ofSeconds(2));
  }

  @Test
  void aBuildThatOutlivesOnlyOneCollectionIsNoLeak() {
    collect();
    held.clear();
    collect();
    assertThat(retired.leaked()).isZero();
  }

  @Test
  void aBuildThatOutlivesTwoCollectionsIsReported() {
    try (var warnings = new Warnings(RetiredBuilds.class)) {
      collect();
      collect();
      assertThat(retired.leaked()).isOne();
      assertThat(warnings.lines()).singleElement().asString().contains("build old has leaked");
    }
  }
}
