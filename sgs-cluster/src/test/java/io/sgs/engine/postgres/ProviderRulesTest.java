package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Resources;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.testing.Warnings;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Databases whose functions and rights are as some provider sets them. */
class ProviderRulesTest extends OnThreads {
  /** A built-in function is called by its number, so replacing its body would do nothing. */
  private static final String AS_AURORA =
      """
      ALTER FUNCTION pg_catalog.pg_current_wal_lsn() RENAME TO hidden_wal_lsn;
      CREATE FUNCTION pg_catalog.pg_current_wal_lsn() RETURNS pg_lsn LANGUAGE plpgsql AS $$
      BEGIN RAISE 'wal_level must be set to ''logical''' USING ERRCODE = '55000'; END $$""";

  /** The name of both a database and a role. */
  private final String name = "t" + UUID.randomUUID().toString().replace("-", "");

  private final String url = TestDatabase.shared().url().replace("/postgres?", "/" + name + "?");

  ProviderRulesTest() {
    TestDatabase.execute(TestDatabase.shared().url(), "CREATE DATABASE " + name);
    TestDatabase.execute(url, "CREATE ROLE " + name + " LOGIN PASSWORD 'word'");
  }

  private void useFirstReleasesFunctions() throws IOException {
    TestDatabase.execute(
        url, Resources.toString(Resources.getResource(getClass(), "join-0.1.0.sql"), UTF_8));
  }

  private static List<String> warningsOfJoining(Class<?> source, String url) {
    try (var warnings = new Warnings(source)) {
      PostgresStore.join(TestDatabase.config(url)).close();
      return warnings.lines();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWorldPlaysAndResumesWhereTheTimelineIsNotTold(boolean ofFirstRelease) throws IOException {
    if (ofFirstRelease) {
      assertThat(warningsOfJoining(PostgresStore.class, url)).isEmpty();
      useFirstReleasesFunctions();
    }
    TestDatabase.execute(url, AS_AURORA);
    assertThat(warningsOfJoining(PostgresStore.class, url))
        .singleElement()
        .asString()
        .contains("SET lineage = 'restored'");
    try (var node = TestWorld.on(PostgresStore::join, true, "sgs.cluster.url=" + url)) {
      node.onLogin(Player::echoing);
      var ann = new ResumingClient(node, "ann");
      ann.forgetLink();
      node.restart();
      ann.resume();
      assertThat(ann.heard()).containsExactly("resumed");

      ann.forgetLink();
      TestDatabase.execute(url, "UPDATE sgs_world SET lineage = 'restored'");
      node.restart();
      ann.resume();
      assertThat(ann.heard()).containsExactly("ended: The session has ended. Log in again.");
    }
  }

  @Test
  void replacingTheFunctionsDisturbsNoNodeAndPassesForNoRestore() throws IOException {
    PostgresStore.join(TestDatabase.config(url)).close();
    TestWorld running = start(url);
    TestLink ann = enter(running, "ann");
    useFirstReleasesFunctions();
    try (var sql = TestDatabase.connect(url)) {
      sql.execute("SELECT sgs_fence_1(me, false) FROM sgs_join_1(NULL, 1000, 32)");
      String lineage = "SELECT lineage FROM sgs_world";
      String before = sql.queryOne(lineage, row -> row.getString(1));
      TestWorld newer = start(url);
      assertThat(sql.<String>queryOne(lineage, row -> row.getString(1))).isEqualTo(before);
      ann.send("still here");
      assertThat(ann.next()).isEqualTo("noted still here");
      assertThat(Journal.of(newer)).containsExactly("still here");
    }
  }

  @Test
  void aRoleThatMayNotUpdateTheSchemaIsRefusedUntilItsOwnerHas() throws IOException {
    PostgresStore.join(TestDatabase.config(url)).close();
    useFirstReleasesFunctions();
    TestDatabase.execute(url, "GRANT ALL ON ALL TABLES IN SCHEMA public TO " + name);
    String guest = url + "&password=word&user=" + name;
    assertThatThrownBy(() -> PostgresStore.join(TestDatabase.config(guest)))
        .hasMessageContaining("Start a node once as the role that owns them");
    PostgresStore.join(TestDatabase.config(url)).close();
    PostgresStore.join(TestDatabase.config(guest)).close();
  }

  @ParameterizedTest
  @CsvSource({"IN SCHEMA public, ROLE", "'', PUBLIC"})
  void aPublicSchemaThatOthersCanReadIsWarnedOfUntilTheyCannot(String where, String who) {
    String reader = who.replace("ROLE", name);
    TestDatabase.execute(
        url,
        "CREATE SCHEMA own; ALTER DEFAULT PRIVILEGES %s GRANT SELECT ON TABLES TO %s"
            .formatted(where, reader));
    assertThat(warningsOfJoining(PublicSchema.class, url + "&currentSchema=own")).isEmpty();
    for (String world : List.of("new", "existing")) {
      assertThat(warningsOfJoining(PublicSchema.class, url))
          .as(world)
          .singleElement()
          .asString()
          .contains("where " + reader + " can read");
    }
    TestDatabase.execute(url, "REVOKE ALL ON ALL TABLES IN SCHEMA public FROM " + reader);
    assertThat(warningsOfJoining(PublicSchema.class, url)).isEmpty();
  }
}
