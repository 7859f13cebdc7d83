package io.sgs.engine.postgres;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.later;
import static io.sgs.engine.testing.Scripts.say;
import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.TestLink.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import io.sgs.app.Delivery;
import io.sgs.engine.boot.Stores;
import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.world.Progress;
import io.sgs.engine.world.StoredWorld;
import io.sgs.engine.world.WorldDump;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorldCopyTest {
  private static final String LONG_NAME = "x".repeat(3000);

  private final String url = TestDatabase.newWorld();
  private final Config target = TestDatabase.config(url);
  private Config folder;
  private TestWorld old;

  @BeforeEach
  void playOnRocksDb(@TempDir Path root) {
    String[] settings = {"sgs.app.root=" + root, "sgs.store.sync=false"};
    folder = Config.of(TestWorld.settings(settings));
    old = TestWorld.on(Stores::openEmbedded, true, settings);
    old.onLogin(
        session -> {
          channel("hall").join(session);
          return Player.echoing(session);
        });
    old.run(
        () -> {
          Journal.create();
          channels().createChannel("hall", null, Delivery.RELIABLE);
          Cell.bind(LONG_NAME + "a", 1);
          Cell.bind(LONG_NAME + "b", 2).content = new byte[200_000];
        });
  }

  private long copy() {
    try (Store source = Stores.openEmbedded(folder)) {
      return WorldCopy.run(source, target, Progress.silent());
    }
  }

  private TestWorld startNode() {
    return TestWorld.on(PostgresStore::join, true, "sgs.cluster.url=" + url);
  }

  private static List<String> dump(Store store) throws IOException {
    var out = new ByteArrayOutputStream();
    assertThat(new WorldDump(new StoredWorld(store)).writeAll(out, Progress.silent())).isZero();
    return out.toString(UTF_8).lines().toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void playersResumeWithNothingLostAndTasksKeepTheirTime(boolean logWasTrimmed) {
    old.restart();
    var ann = new ResumingClient(old, "ann");
    old.login("bob");
    ann.send("one");
    ann.acknowledge();
    assertThat(ann.heard()).containsExactly("joined hall", "one");
    old.run(() -> later(100_000, () -> Journal.add("task ran")));
    old.advance(Duration.ofSeconds(30));
    assertThat(old.count(Space.DELIVERY)).isZero();
    var expected = new ArrayList<>(List.of("resumed"));
    if (!logWasTrimmed) {
      ann.deaf = true;
      ann.send("two");
      old.run(
          () -> {
            channel("hall").send(bytes("three")).leave(session("ann")).send(bytes("unheard"));
            channel("hall").join(session("ann"));
          });
      expected.addAll(List.of("two", "hall: three", "left hall", "joined hall"));
    }
    ann.forgetLink();
    old.close();
    ann.deaf = false;
    ann.send("typed meanwhile");

    copy();
    try (TestWorld node = startNode()) {
      node.run(() -> say("ann", "while away"));
      ann.resumeOn(node);
      node.run(() -> channel("hall").send(bytes("welcome")));
      expected.addAll(List.of("while away", "typed meanwhile", "hall: welcome"));
      assertThat(ann.heard()).isEqualTo(expected);
      assertThat(node.login("ann").next()).startsWith("refused");
      assertThat(node.login("bob").next()).isEqualTo("accepted");
      assertThat(((SharedStore) node.store()).node()).as("after two boots").isEqualTo(3);

      ann.acknowledge();
      node.advance(Duration.ofSeconds(65));
      assertThat(Journal.of(node)).containsExactly("bob was cut off");
      node.advance(Duration.ofSeconds(10));
      assertThat(Journal.of(node)).containsExactly("bob was cut off", "task ran");
      node.run(() -> assertThat(Cell.named(LONG_NAME + "b").value).isEqualTo(2));
      long deadline = System.nanoTime() + Duration.ofSeconds(20).toNanos();
      while (!InCluster.clusterOf(node.engine()).isRemoved(0)) {
        assertThat(System.nanoTime() - deadline).as("time left to forget node 0").isNegative();
        InCluster.clusterOf(node.engine())
            .setState(Cluster.State.SERVING); // which renews the lease
        node.settle();
      }
      assertThat(node.failures()).isEmpty();
    }
  }

  @Test
  void theCopyDumpsAsItsSourceDoesAndASnapshotStaysAsItWas() throws IOException {
    old.login("bob");
    List<String> before = dump(old.store());
    long lastId = old.store().reserve(Store.Counter.OBJECT_IDS, 1);
    old.close();
    copy();

    try (Store snapshot = PostgresSnapshot.open(target)) {
      try (TestWorld node = startNode()) {
        node.run(() -> Cell.bind("later", 0));
        assertThat(node.store().reserve(Store.Counter.OBJECT_IDS, 1)).isGreaterThan(lastId);
        assertThat(InCluster.clusterOf(node.engine()).members())
            .filteredOn(each -> each.id() > 0)
            .hasSize(1);
      }
      var copied = new ArrayList<>(dump(snapshot));
      assertThat(copied.remove("{\"kind\":\"player\",\"name\":\"bob\"}")).isTrue();
      assertThat(copied).isEqualTo(before);
    }
  }

  @Test
  void aFailedCopyLeavesNothingAndASecondIsRefused() {
    old.close();
    try (Store source = Stores.openEmbedded(folder)) {
      Store failing =
          Reflection.newProxy(
              Store.class,
              (proxy, method, arguments) -> {
                if (arguments != null && arguments[0].equals(KeyRange.all(Space.ROOT))) {
                  throw new StoreFailedException("A block is damaged.");
                }
                return method.invoke(source, arguments);
              });
      assertThatThrownBy(() -> WorldCopy.run(failing, target, Progress.silent()))
          .hasMessage("A block is damaged.");
    }
    assertThatThrownBy(() -> PostgresSnapshot.open(target)).hasMessageContaining("no world");
    assertThat(copy()).isPositive();
    assertThatThrownBy(this::copy).hasMessageContaining("already holds a world");
  }

  @Test
  void aNewerFormatIsRefusedByName() {
    old.close();
    copy();
    TestDatabase.execute(url, "UPDATE sgs_world SET format = 2");
    String refusal = "has store format 2, and this release reads formats up to 1";
    assertThatThrownBy(this::startNode).hasMessageContaining(refusal);
    assertThatThrownBy(() -> PostgresSnapshot.open(target)).hasMessageContaining(refusal);
  }
}
