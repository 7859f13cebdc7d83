package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.perf.postgres.ScratchDatabase;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ScratchDatabaseTest {
  @Test
  void keepsCommitsThroughACrashAndLeavesNothingBehind() throws Exception {
    ScratchDatabase database = TestDatabase.startOwn("work_mem=5MB");
    String world;
    try (database) {
      world = database.newWorld();
      ask(world, "CREATE TABLE kept AS SELECT 'gold' AS item");
      assertThat(ask(world, "SHOW work_mem")).isEqualTo("5MB");
      assertThat(ask(database.newWorld(), "SELECT to_regclass('kept')")).isNull();

      database.crash();
      Duration cpuAtCrash = database.cpuTime();
      assertThatThrownBy(() -> ask(world, "SELECT 1")).isInstanceOf(SQLException.class);
      database.startAgain();

      assertThat(ask(world, "SELECT item FROM kept")).isEqualTo("gold");
      assertThat(Files.readString(database.folder().resolve("postgres.log")))
          .contains("automatic recovery");
      assertThat(database.cpuTime()).isGreaterThanOrEqualTo(cpuAtCrash).isPositive();
    }
    assertThat(database.folder()).doesNotExist();
    assertThatThrownBy(() -> ask(world, "SELECT 1")).isInstanceOf(SQLException.class);
  }

  private static String ask(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return null;
      }
      try (ResultSet rows = statement.getResultSet()) {
        return rows.next() ? rows.getString(1) : null;
      }
    }
  }
}
