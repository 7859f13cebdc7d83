package io.sgs.testkit.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.tables.Table;
import io.sgs.testkit.TestServer;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A new index meets rows and tasks that were there before it. */
class AwkwardDeployTest {
  private static final Table<Item> PLAIN = Table.of("items", Item.class, "id");
  private static final Table<Item> UNIQUE = PLAIN.uniqueIndex("name");

  // These stand for what differs between the builds.
  private static volatile Table<Item> declared;
  private static volatile UnaryOperator<String> constructor;

  @RegisterExtension final TestServer server = TestServer.of(Game.class);

  record Item(int id, String name, int coins) implements Serializable {
    Item {
      name = constructor.apply(name);
    }
  }

  record Prize() implements Task, Serializable {
    @Override
    public void run() {
      UNIQUE.put(new Item(-1, "prize", 500));
    }
  }

  public static final class Game extends RecordGame {
    @Override
    protected void declare(Api api) {}

    @Override
    protected void booted(Properties settings) {
      declared.booted();
    }
  }

  @BeforeEach
  void firstBuild() {
    declared = PLAIN;
    constructor = name -> name;
  }

  private void store(Stream<String> names) {
    List<String> all = names.toList();
    server.run(
        () -> IntStream.range(0, all.size()).forEach(i -> PLAIN.put(new Item(i, all.get(i), 0))));
  }

  private void deploy(UnaryOperator<String> nextConstructor) {
    server.stop();
    declared = UNIQUE;
    constructor = nextConstructor;
    server.start();
  }

  @Test
  void aTaskWaitsForTheIndex() {
    store(IntStream.range(0, 500).mapToObj(i -> "n" + i));
    server.run(() -> AppContext.getTaskManager().scheduleTask(new Prize(), 1));
    deploy(name -> name);
    server.advance(Duration.ofSeconds(1));

    assertThat(server.call(() -> UNIQUE.get(-1))).isEqualTo(new Item(-1, "prize", 500));
  }

  @Test
  void aFillThatFailedGoesOnInTheNextBuild() {
    store(IntStream.range(0, 250).mapToObj(i -> i == 150 ? "" : "n" + i));
    deploy(name -> name.charAt(0) + name.substring(1));
    assertThatThrownBy(() -> server.advance(Duration.ofSeconds(1)))
        .isInstanceOf(AssertionError.class);
    deploy(name -> name);
    server.advance(Duration.ofSeconds(1));

    assertThat(server.call(() -> UNIQUE.by("name").first()).id()).isEqualTo(150);
  }

  @Test
  void aRowThatANewConstructorMakesADuplicateIsRefused() {
    store(Stream.of("ann", "Ann"));
    deploy(name -> name);
    deploy(name -> name.toLowerCase(Locale.ROOT));

    assertThatThrownBy(() -> server.run(() -> UNIQUE.put(UNIQUE.get(1))))
        .hasFieldOrPropertyWithValue("code", "duplicate");
  }

  @Test
  void aStringThatIsTooLongMayStayButNotCome() {
    String name = "x".repeat(300);
    store(Stream.of(name));
    deploy(same -> same);

    assertThat(server.call(() -> UNIQUE.put(new Item(0, name, 5))).coins()).isZero();
    assertThatThrownBy(() -> server.run(() -> UNIQUE.put(new Item(0, name + "y", 5))))
        .hasMessageContaining("301");
  }
}
