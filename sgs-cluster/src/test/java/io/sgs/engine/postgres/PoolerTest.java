package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Scripts;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PoolerTest extends OnThreads {
  private final String url = TestDatabase.newWorld();

  @ParameterizedTest
  @ValueSource(strings = {"currentSchema=", "options=-c%20search_path%3D"})
  void aNodeBehindASessionPoolerServesTheSchemaThatItsUrlNames(String naming) throws IOException {
    TestWorld direct = start(url);
    direct.run(() -> Journal.add("directly"));
    try (var pooler = new PgBouncer("pool_mode = session")) {
      String pooled = pooler.before(url).replace("currentSchema=", naming);
      TestWorld node = start(pooled);
      TestLink ann = enter(node, "ann");
      ann.send("pooled");
      assertThat(ann.next()).isEqualTo("noted pooled");
      assertThat(Journal.of(direct)).containsExactly("directly", "pooled");
      direct.run(() -> Scripts.say("ann", "from afar"));
      assertThat(ann.next()).isEqualTo("from afar");
      try (Store snapshot = PostgresSnapshot.open(TestDatabase.config(pooled))) {
        assertThat(snapshot.classDescription(1)).isEqualTo(direct.store().classDescription(1));
      }
      kill(node);
    }
  }

  @Test
  void aMissingSchemaIsRefusedAndTheUrlsOtherSettingsHold() throws IOException {
    try (var pooler = new PgBouncer("pool_mode = session")) {
      assertThatThrownBy(() -> start(pooler.before(url) + "_missing"))
          .hasMessageContaining("has no schema world_");
      String options = "&options=endpoint%3Dx%20--synchronous-commit%3Dremote_apply";
      var asked = new Database(TestDatabase.config(pooler.before(url) + options));
      try (var sql = new OwnConnection(asked.source("test", Duration.ofMinutes(1)), "")) {
        assertThat(sql.<String>queryOne("SHOW synchronous_commit", row -> row.getString(1)))
            .isEqualTo("remote_apply");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "transaction, 0, 1",
    "transaction, 0, 3",
    "transaction, 1, 2",
    "transaction, 1, 3",
    "statement, 0, 1"
  })
  void aPoolerThatSharesSessionsIsRefusedBeforeAnythingIsStored(
      String mode, int roundRobin, int idleSessions) throws Exception {
    try (var pooler = new PgBouncer("pool_mode = " + mode, "server_round_robin = " + roundRobin)) {
      String pooled = pooler.before(url);
      openSessions(pooled, idleSessions - 1);
      assertThatThrownBy(() -> start(pooled))
          .isInstanceOf(StoreFailedException.class)
          .hasMessageContaining("or a pooler in session mode");
      assertThatThrownBy(() -> PostgresSnapshot.open(TestDatabase.config(pooled)))
          .hasMessageContaining("or a pooler in session mode");
    }
    try (var sql = TestDatabase.connect(url)) {
      assertThat(Schema.exists(sql)).isFalse();
    }
  }

  /** Makes the pooler open one session more than {@code held}, by holding that many at once. */
  private static void openSessions(String pooled, int held) throws Exception {
    try (Connection connection = DriverManager.getConnection(pooled + "&prepareThreshold=0");
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(held == 0);
      statement.execute("SELECT 1");
      if (held > 0) {
        openSessions(pooled, held - 1);
        connection.commit();
      }
    }
  }
}
