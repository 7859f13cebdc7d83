package io.sgs.engine.boot;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineTest {
  @Test
  void aWorldOnRocksDbServesPlayersAndTasksAcrossARestart(@TempDir Path root) {
    try (var world = TestWorld.onRocksDb(root)) {
      world.onLogin(Player::echoing);
      TestLink ann = world.login("ann");
      assertThat(ann.next()).isEqualTo("accepted");
      ann.send("hello");
      assertThat(ann.next()).isEqualTo("hello");

      world.restart();
      world.run(
          () ->
              AppContext.getTaskManager()
                  .scheduleTask((Task & Serializable) () -> Journal.add("task"), 1));

      world.await(() -> Journal.of(world).size() == 2);
      assertThat(Journal.of(world)).containsExactly("ann was cut off", "task");
    }
  }

  @Test
  void aManualWorldRunsOnTheTestsThreadAndClock() {
    try (var world = TestWorld.manual()) {
      world.run(
          () ->
              AppContext.getTaskManager()
                  .scheduleTask(
                      (Task & Serializable) () -> Journal.add(Thread.currentThread().getName()),
                      86_400_000));

      world.advance(Duration.ofDays(1).minusMillis(1));
      assertThat(Journal.of(world)).isEmpty();
      world.advance(Duration.ofMillis(1));
      assertThat(Journal.of(world)).containsExactly(Thread.currentThread().getName());
    }
  }
}
