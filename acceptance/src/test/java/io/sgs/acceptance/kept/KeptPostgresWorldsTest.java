package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sgs.acceptance.Shell;
import io.sgs.engine.config.Config;
import io.sgs.engine.postgres.PostgresStore;
import io.sgs.perf.postgres.ScratchDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What any release stored in PostgreSQL, this one opens. See docs/internals/releasing.md. */
@DisabledOnOs(OS.WINDOWS)
class KeptPostgresWorldsTest {
  private static final String STORE = "postgres";

  private static MuseumDatabase database;

  @TempDir Path folder;

  @BeforeAll
  static void startDatabase(@TempDir Path scratch) throws Exception {
    Shell.require("pg_dump");
    assumeTrue(
        ScratchDatabase.isInstalled() || "true".equals(System.getenv("CI")),
        "This test needs PostgreSQL: apt-get install postgresql");
    database = new MuseumDatabase();
    if (Zips.NEW_RELEASE != null) {
      Path zip = scratch.resolve("new.zip");
      database.clear();
      WorldWriter.writeOnTwoNodes(scratch, database, zip);
      Zips.keep(zip, STORE);
    }
  }

  @AfterAll
  static void stopDatabase() {
    if (database != null) {
      database.close();
    }
  }

  static List<Path> keptWorlds() throws IOException {
    return Zips.kept(STORE);
  }

  @ParameterizedTest
  @MethodSource("keptWorlds")
  void aKeptWorldPlaysOnAndGetsTheTablesAndFunctionsOfANewOne(Path zip) throws Exception {
    Path settings = load(zip);
    Tour.take(settings);
    String upgraded = database.definitions();

    database.clear();
    PostgresStore.join(Config.load(settings, new Properties())).close();
    assertThat(upgraded.lines())
        .as("a kept world's schema, which an edit of a released script does not reach")
        .containsAll(database.definitions().lines().toList());
  }

  /** Returns the properties file of the copy. */
  private Path load(Path zip) throws Exception {
    Zips.unpack(zip, folder);
    database.load(folder.resolve(WorldWriter.DUMP));
    // The dead nodes' work is taken over once a lease has passed.
    return Tour.settings(folder, database.setting(), "sgs.cluster.lease=1 s");
  }
}
