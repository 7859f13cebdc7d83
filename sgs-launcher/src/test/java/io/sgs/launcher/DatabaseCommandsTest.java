package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.perf.postgres.ScratchDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DatabaseCommandsTest {
  @TempDir Path folder;

  private String store(int status, String... arguments) throws Exception {
    try (Child command = Child.sgs(folder, "store", arguments)) {
      String said = String.join("\n", command.output());
      assertThat(command.exitStatus()).as("%s", command.errors()).isEqualTo(status);
      return said + String.join("\n", command.errors());
    }
  }

  @Test
  void aStoppedWorldIsCopiedAndThenCheckedInTheDatabase() throws Exception {
    assumeTrue(
        ScratchDatabase.isInstalled() || "true".equals(System.getenv("CI")),
        "This test needs PostgreSQL: apt-get install postgresql");
    Path file =
        Files.writeString(
            folder.resolve("app.properties"),
            "sgs.app.name=Bank\nsgs.net.address=127.0.0.1\nsgs.net.port=0\nsgs.app.listener="
                + BackupTest.Bank.class.getName());
    try (var database = ScratchDatabase.start("fsync=off")) {
      String url = "-Dsgs.cluster.url=" + database.url();
      try (Node running = Node.start(Config.load(file, new Properties()))) {
        assertThat(store(1, "copy", url, "app.properties")).contains("Stop it first");
      }
      assertThat(store(0, "copy", url, "app.properties")).containsPattern("Copied 4\\d\\d records");
      assertThat(store(0, "check", url, "-Dsgs.app.root=elsewhere", "app.properties"))
          .contains("The store is sound");
      assertThat(store(1, "backup", url, "app.properties")).contains("pg_dump");
    }
  }
}
