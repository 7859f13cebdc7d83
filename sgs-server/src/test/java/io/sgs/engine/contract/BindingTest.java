package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.later;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.sgs.app.Delivery;
import io.sgs.app.NameNotBoundException;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestWorld;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BindingTest extends InManualWorld {
  private static List<String> allNames() {
    var names = new ArrayList<String>();
    for (String name = data().nextBoundName(null);
        name != null;
        name = data().nextBoundName(name)) {
      names.add(name);
    }
    return names;
  }

  @Test
  void anyStringIsANameAndNamesComeInModifiedUtf8OrderOnRocksDb(@TempDir Path root) {
    List<String> names =
        List.of(
            "",
            " ",
            "?",
            "A",
            "a",
            "a.b",
            "aa",
            "a\0",
            "x".repeat(65_535),
            "é",
            "⛄",
            "\ud83d",
            "\ud83e");
    try (var stored = onDisk(root)) {
      stored.run(
          () -> {
            Lists.reverse(names).forEach(name -> Cell.bind(name, names.indexOf(name)));
            assertThat(allNames()).isEqualTo(names);
          });
      stored.restart();
      stored.run(
          () -> {
            assertThat(allNames()).isEqualTo(names);
            names.forEach(
                name -> assertThat(Cell.named(name).value).isEqualTo(names.indexOf(name)));
          });
    }
  }

  @Test
  void namesAreOverwrittenSharedAndRemovedWithoutTouchingTheirObjects() {
    world.run(
        () -> {
          data().setBinding("alias", Cell.bind("a", 1));
          data().setBinding("another", Cell.named("a"));
        });
    world.run(
        () -> {
          Cell.bind("a", 2);
          data().removeBinding("another");
        });
    assertThat(world.call(() -> List.of(Cell.named("a").value, Cell.named("alias").value)))
        .containsExactly(2, 1);
  }

  @Test
  void anUnknownNameIsNotBound() {
    List<Consumer<String>> methods =
        List.of(data()::getBinding, data()::getBindingForUpdate, data()::removeBinding);
    world.run(
        () -> {
          Cell.bind("a", 1);
          data().removeBinding("a");
          for (Consumer<String> method : methods) {
            assertThatThrownBy(() -> method.accept("a")).isInstanceOf(NameNotBoundException.class);
            assertThatThrownBy(() -> method.accept("b")).isInstanceOf(NameNotBoundException.class);
          }
        });
  }

  @Test
  void aWalkStartsAnywhereAndShowsTheTransactionsOwnChanges() {
    world.run(() -> List.of("b", "d", "f").forEach(name -> Cell.bind(name, 0)));
    world.run(
        () -> {
          data().removeBinding("b");
          data().removeBinding("d");
          Cell.bind("e", 0);
          data().removeObject(Cell.named("f"));
          assertThat(allNames()).containsExactly("e", "f");
          assertThat(data().nextBoundName("c")).isEqualTo("e");
          assertThat(data().nextBoundName("f")).isNull();
        });
    assertThat(world.call(BindingTest::allNames)).containsExactly("e", "f");
  }

  @Test
  void theEnginesNamesAndChannelsAreInOtherSpaces() {
    world.onLogin(Player::echoing);
    enter("ann");
    world.run(
        () -> {
          channels().createChannel("hall", null, Delivery.RELIABLE);
          later(1000, () -> {});
          assertThat(allNames()).isEmpty();
          Cell.bind("hall", 1);
          Cell.bind("attic", 1);
          assertThat(channel("hall").getName()).isEqualTo("hall");
          assertThatThrownBy(() -> channel("attic")).isInstanceOf(NameNotBoundException.class);
        });
  }

  TestWorld onDisk(Path root) {
    return TestWorld.onRocksDb(root);
  }
}
