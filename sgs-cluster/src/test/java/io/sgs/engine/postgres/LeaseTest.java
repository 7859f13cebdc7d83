package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.testing.TestWorld;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class LeaseTest {
  private static final int DEAD = 100;
  private static final int ALIVE = 101;

  private final String url = TestDatabase.newWorld();

  @Test
  void aJumpOfTheDatabasesClockEndsNoLease() throws Exception {
    var config = Config.of(TestWorld.settings("sgs.cluster.url=" + url, "sgs.cluster.lease=1 s"));
    try (PostgresStore store = PostgresStore.join(config)) {
      var lease = (Lease) store.cluster();
      execute(
          "INSERT INTO sgs_nodes (id, state, expires) VALUES (%d, 'SERVING', now()), (%d, 'SERVING', now() + '30 min')"
              .formatted(DEAD, ALIVE));
      var steady = new CompletableFuture<Boolean>();
      var afterTheJump = new CompletableFuture<Cluster.State>();
      lease.listen(
          new Cluster.Listener() {
            @Override
            public void renewed() {
              if (stateOf(lease, DEAD) == Cluster.State.GONE) {
                steady.complete(true);
              }
              if (lease.lastKnownMillis() > Duration.ofMinutes(30).toMillis()) {
                afterTheJump.complete(stateOf(lease, ALIVE));
              }
            }

            @Override
            public void leaseLost(StoreFailedException cause) {
              afterTheJump.completeExceptionally(cause);
            }
          });
      steady.get(60, TimeUnit.SECONDS);
      // To a node, this is an hour added to the clock.
      execute(
          "UPDATE sgs_world SET clock_offset = clock_offset + 3600000; UPDATE sgs_nodes SET expires = expires - interval '1 h'");
      assertThat(afterTheJump.get(60, TimeUnit.SECONDS)).isEqualTo(Cluster.State.SERVING);
    }
  }

  private static Cluster.State stateOf(Cluster cluster, int node) {
    return cluster.members().stream()
        .filter(member -> member.id() == node)
        .map(Cluster.Member::state)
        .findAny()
        .orElse(Cluster.State.STARTING);
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
