package io.sgs.engine.contract;

import static io.sgs.engine.testing.TestLink.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.engine.boot.Node;
import io.sgs.engine.boot.Stores;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.RocksStore;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.LineClient;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestWorld;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A kill cannot prove syncing, so these watch RocksDB itself, under a whole server. */
class DurabilityTest {
  private static final Semaphore HANDLED = new Semaphore(0);

  /** "add" raises a count, and any message is answered with it. */
  public static final class Counter implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties props) {
      Cell.bind("count", 0);
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return new Player(
          session,
          (self, message) -> {
            Cell.named("count").value += message.equals("add") ? 1 : 0;
            self.send(bytes("count " + Cell.named("count").value));
            HANDLED.release();
          });
    }
  }

  private final Semaphore disk = new Semaphore(1);
  private volatile RuntimeException fault;
  @TempDir Path root;
  private RocksStore rocks;

  private Node start(String setting) {
    Config config =
        Config.of(
            TestWorld.settings(
                "sgs.app.listener=" + Counter.class.getName(),
                "sgs.app.root=" + root,
                "sgs.net.protocol=line",
                "sgs.task.timeout=1 min",
                setting));
    rocks = Stores.openEmbedded(config);
    HANDLED.drainPermits();
    return Node.start(config, this::rocksBehindAGate);
  }

  private Store rocksBehindAGate() {
    return Reflection.newProxy(
        Store.class,
        (proxy, method, arguments) -> {
          if (method.getName().equals("commit")) {
            disk.acquire();
            disk.release();
            if (fault != null) {
              throw fault;
            }
          }
          try {
            return method.invoke(rocks, arguments);
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        });
  }

  private static LineClient enter(Node node, String name) throws IOException {
    var client = new LineClient(node.port());
    assertThat(client.type("login " + name).next()).isEqualTo("welcome");
    return client;
  }

  @Test
  void noReplyLeavesBeforeTheSyncNotEvenToAMereReader() throws Exception {
    try (Node node = start("map=ice");
        LineClient writer = enter(node, "writer");
        LineClient reader = enter(node, "reader")) {
      long syncs;
      disk.acquire();
      try {
        // A session's second message runs only once its first has committed.
        writer.type("send add\nsend look");
        HANDLED.acquire(2);
        reader.type("send look\nsend look");
        HANDLED.acquire(2);
        // The protocol itself answers this, behind whatever the engine has let go.
        assertThat(writer.type("nonsense").next()).startsWith("error");
        assertThat(reader.type("nonsense").next()).startsWith("error");
        syncs = rocks.syncCount();
      } finally {
        disk.release();
      }
      assertThat(reader.next()).isEqualTo("message count 1");
      assertThat(rocks.syncCount()).isGreaterThan(syncs);
      assertThat(writer.next()).isEqualTo("message count 1");
    }
  }

  @ParameterizedTest
  @CsvSource({"map=ice, true", "sgs.store.sync=false, false"})
  void eachAcknowledgedWriteIsSyncedUnlessThatIsTurnedOff(String setting, boolean synced)
      throws Exception {
    try (Node node = start(setting);
        LineClient ann = enter(node, "ann")) {
      for (int count = 1; count <= 10; count++) {
        long syncs = rocks.syncCount();
        assertThat(ann.type("send add").next()).isEqualTo("message count " + count);
        assertThat(rocks.syncCount() > syncs).isEqualTo(synced);
      }
    }
  }

  @Test
  void writesThatGatherDuringOneSyncShareTheNext() throws Exception {
    try (Node node = start("map=ice");
        LineClient ann = enter(node, "ann")) {
      long syncs = rocks.syncCount();
      disk.acquire();
      try {
        ann.type("send add\n".repeat(200));
        HANDLED.acquire(200);
      } finally {
        disk.release();
      }
      for (int count = 1; count <= 200; count++) {
        assertThat(ann.next()).isEqualTo("message count " + count);
      }
      assertThat(rocks.syncCount() - syncs).isLessThan(10);
    }
  }

  @Test
  void aFailedDiskStopsTheServerWithNothingFalselyAcknowledged() throws Exception {
    try (Node node = start("map=ice");
        LineClient ann = enter(node, "ann")) {
      assertThat(ann.type("send add").next()).isEqualTo("message count 1");
      fault = new StoreFailedException("The disk is full.");
      assertThat(String.valueOf(ann.type("send add").next())).doesNotContain("count");
      assertThatThrownBy(node.termination()::join).hasMessageContaining("The disk is full.");
    }
    fault = null;
    try (Node node = start("map=ice");
        LineClient ann = enter(node, "ann")) {
      assertThat(ann.type("send look").next()).isEqualTo("message count 1");
    }
  }
}
