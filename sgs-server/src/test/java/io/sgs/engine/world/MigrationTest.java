package io.sgs.engine.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import io.sgs.app.UpgradePlan;
import io.sgs.app.Upgrades;
import io.sgs.engine.boot.BootException;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestWorld;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MigrationTest {
  private static Consumer<UpgradePlan> declarations = plan -> {};

  public static final class Declared implements Upgrades {
    @Override
    public void declare(UpgradePlan plan) {
      declarations.accept(plan);
    }
  }

  static final class Counter implements ManagedObject, Serializable, Task {
    private static final long serialVersionUID = 1;

    int count;

    @Override
    public void run() {
      Journal.add("task");
    }
  }

  private TestWorld world;

  @BeforeEach
  void createWorld() {
    declarations = plan -> {};
    world = TestWorld.manual("sgs.app.upgrades=" + Declared.class.getName());
  }

  @Test
  void migrationsComeBeforeLeftoverSessionsAndTasks() {
    world.onLogin(Player::echoing);
    world.login("ann");
    declarations =
        plan -> {
          plan.migrate(2, cursor -> note("two", null));
          plan.migrate(
              1,
              cursor -> {
                if (cursor != null) {
                  return note("one again", null);
                }
                AppContext.getTaskManager().scheduleTask(new Counter());
                return note("one", "");
              });
        };
    world.crash();
    world.restart();
    assertThat(Journal.of(world))
        .containsExactly("one", "one again", "two", "ann was cut off", "task");
  }

  @Test
  void aFailedMigrationCarriesOnAndSkipsWhatItCreated() {
    long last =
        world.call(
            () -> {
              for (int i = 0; i < 600; i++) {
                AppContext.getDataManager().setBinding("c" + i, new Counter());
              }
              counter(599).count = -1;
              return AppContext.getDataManager().getObjectId(counter(599)).longValue();
            });
    var broken = new AtomicBoolean(true);
    declarations =
        plan ->
            plan.migrateEach(
                1,
                Counter.class,
                counter -> {
                  if (counter.count++ < 0 && broken.get()) {
                    throw new IllegalStateException("negative");
                  }
                  AppContext.getDataManager().setBinding("c600", new Counter());
                  Journal.add("visit");
                });
    assertThatThrownBy(world::restart)
        .hasMessageContainingAll("Migration 1 failed at object " + last, "negative");
    broken.set(false);
    world.crash();
    assertThat(Journal.of(world)).hasSize(600);
    assertThat(world.call(() -> List.of(counter(0).count, counter(598).count, counter(599).count)))
        .containsExactly(1, 1, 0);
  }

  @Test
  void wrongDeclarationsAreRefused() {
    assertRefused("needs migration 1", plan -> plan.migrate(2, cursor -> null));
    assertRefused(
        "Migration 2 is missing",
        plan -> List.of(1, 3).forEach(number -> plan.migrate(number, cursor -> null)));
    assertRefused("the class that holds it", plan -> plan.migrateEach(1, String.class, s -> {}));
    assertRefused("no stored field cuont", plan -> plan.renameField(Counter.class, "n", "cuont"));
    assertRefused(
        "still on the class path",
        plan -> plan.renameClass(Journal.class.getName(), Counter.class));
  }

  private void assertRefused(String reason, Consumer<UpgradePlan> wrong) {
    declarations = wrong;
    assertThatThrownBy(world::crash).isInstanceOf(BootException.class).hasMessageContaining(reason);
  }

  private static String note(String line, String cursor) {
    Journal.add(line);
    return cursor;
  }

  private static Counter counter(int number) {
    return (Counter) AppContext.getDataManager().getBinding("c" + number);
  }
}
