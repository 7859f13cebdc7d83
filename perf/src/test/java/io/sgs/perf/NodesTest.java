package io.sgs.perf;

import static io.sgs.perf.Harness.BRIEF;
import static io.sgs.perf.Harness.QUICK_SERVER;
import static io.sgs.perf.Harness.figure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.perf.postgres.ScratchDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Small runs on real nodes and a real PostgreSQL. */
@Execution(ExecutionMode.CONCURRENT)
@Tag("slow")
class NodesTest {
  @TempDir Path folder;

  @BeforeAll
  static void needPostgres() {
    boolean installed = ScratchDatabase.isInstalled();
    String advice = "This test needs PostgreSQL: apt-get install postgresql";
    assertThat(installed || !"true".equals(System.getenv("CI"))).as(advice).isTrue();
    assumeTrue(installed, advice);
  }

  private JsonNode run(String line) throws IOException {
    Harness.load(line + BRIEF + QUICK_SERVER, "--out", folder).exitsWith(Main.PASSED);
    return Harness.summary(folder).required("series").get(0);
  }

  @Test
  void worldOutlivesItsNodesAndItsDatabase() throws IOException {
    JsonNode series =
        run("failover --clients 20 --rate 5 --accounts 20 --players 12 --failures pause,both");

    assertThat(figure(series, "failures")).isEqualTo(2);
    assertThat(figure(series, "resumes")).isPositive();
    assertThat(figure(series, "periodic runs")).isGreaterThan(20);
    assertThat(figure(series, "matches")).isGreaterThanOrEqualTo(3);
    assertThat(figure(series, "moves of items")).isPositive();
  }

  @Test
  void noReplyComesSoonerThanTheDatabasesDelay() throws IOException {
    JsonNode series = run("uncached --nodes 1 --database-delay 5ms --clients 8 --accounts 500");

    assertThat(figure(series, "p50")).isGreaterThanOrEqualTo(5);
    assertThat(figure(series, "retries")).isGreaterThanOrEqualTo(figure(series, "time-outs"));
  }

  @Test
  void usersDatabaseIsLeftAsItWasAndItsPasswordUntold() throws IOException, SQLException {
    try (var database = ScratchDatabase.start()) {
      JsonNode series = run("update --clients 8 --database " + database.url());

      assertThat(figure(series, "mean batch")).isBetween(0.1, 8.0);
      String password = database.url().replaceFirst(".*password=", "");
      assertThat(folder.toFile().listFiles())
          .hasSize(4)
          .allSatisfy(file -> assertThat(file).content().doesNotContain(password));
      try (var connection = DriverManager.getConnection(database.url());
          var tables = connection.getMetaData().getTables(null, null, "sgs%", null)) {
        assertThat(tables.next()).isFalse();
      }
    }
  }
}
