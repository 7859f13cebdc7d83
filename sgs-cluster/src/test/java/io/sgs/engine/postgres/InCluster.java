package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.sgs.engine.boot.Engine;
import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.Store;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;

/**
 * Gives each test two nodes on a real database. Each runs on the test's thread, over a clock of its
 * own, and only when told to. So a node that is not told to is as good as paused.
 */
abstract class InCluster {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  final String url = TestDatabase.newWorld();
  final List<TestWorld> running = new ArrayList<>();
  final TestWorld one = start();
  final TestWorld two = start();

  TestWorld start(String... settings) {
    return start(PostgresStore::join, settings);
  }

  TestWorld start(Function<Config, Store> join, String... settings) {
    String[] all =
        ObjectArrays.concat(
            new String[] {"sgs.cluster.url=" + url, "sgs.resume.grace=1 h"},
            settings,
            String.class);
    TestWorld node = TestWorld.on(join, true, all);
    running.add(node);
    return node;
  }

  @AfterEach
  void stopNodes() {
    running.forEach(TestWorld::kill);
    running.forEach(node -> assertThat(node.failures()).isEmpty());
  }

  /** Lets each node read its log, and then what the others made of theirs. */
  void settle() {
    for (int round = 0; round < 3; round++) {
      running.forEach(node -> node.advance(Duration.ofMillis(250)));
    }
  }

  void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline).as("time beyond the test's patience").isNegative();
      running.forEach(node -> clusterOf(node.engine()).setState(Cluster.State.SERVING));
      settle();
    }
  }

  /** Stops a node dead, as though its lease had then run out. */
  void kill(TestWorld node) {
    running.remove(node);
    node.kill();
  }

  TestLink enter(TestWorld node, String name) {
    TestLink link = node.login(name);
    assertThat(link.next()).isEqualTo("accepted");
    return link;
  }

  <T> T ask(String sql, Class<T> type) {
    try (Connection connection = java.sql.DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      assertThat(row.next()).isTrue();
      return row.getObject(1, type);
    } catch (SQLException failure) {
      throw new AssertionError(failure);
    }
  }

  static int idOf(TestWorld node) {
    return ((SharedStore) node.store()).node();
  }

  static Cluster clusterOf(Engine engine) {
    return ((SharedStore) engine.parts().store()).cluster();
  }
}
