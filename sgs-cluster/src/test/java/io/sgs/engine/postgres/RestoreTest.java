package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.web.Programs;
import io.sgs.perf.postgres.PostgresPrograms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestoreTest {
  @TempDir Path folder;

  private void run(String program, String... arguments) throws Exception {
    var command = new ArrayList<>(List.of(arguments));
    command.add(0, PostgresPrograms.find().orElseThrow().bin().resolve(program).toString());
    command.add("--dbname=" + TestDatabase.shared().url().substring("jdbc:".length()));
    Programs.run(new ProcessBuilder(command).directory(folder.toFile()));
  }

  @Test
  void aDumpTakenInPlayRestoresTheWorldAndNoSessionFromBeforeResumes() throws Exception {
    String url = TestDatabase.newWorld();
    String schema = url.substring(url.lastIndexOf('=') + 1);
    ResumingClient ann;
    try (var node = TestWorld.on(PostgresStore::join, true, "sgs.cluster.url=" + url)) {
      node.onLogin(Player::echoing);
      ann = new ResumingClient(node, "ann");
      node.run(() -> Journal.add("in the dump"));
      run("pg_dump", "--format=custom", "--schema=" + schema, "--file=world.dump");
      node.run(() -> Journal.add("after it"));
      ann.forgetLink();
    }
    TestDatabase.execute(url, "DROP SCHEMA " + schema + " CASCADE");
    run("pg_restore", "world.dump");

    try (var node = TestWorld.on(PostgresStore::join, true, "sgs.cluster.url=" + url)) {
      ann.resumeOn(node);
      assertThat(ann.heard()).containsExactly("ended: The session has ended. Log in again.");
      assertThat(Journal.of(node)).startsWith("in the dump").doesNotContain("after it");
    }
  }

  @Test
  void aRestoreOnAnotherServerIsToldEvenIfTheTablesGetTheirOldIds() {
    String url = TestDatabase.newWorld();
    ResumingClient ann = leaveASession(url);
    TestDatabase.execute(
        url,
        "UPDATE sgs_world SET lineage = replace(lineage, system_identifier::text, '1') FROM pg_control_system()");
    assertEnded(ann, url);
  }

  private static ResumingClient leaveASession(String url) {
    try (var node = TestWorld.on(PostgresStore::join, true, "sgs.cluster.url=" + url)) {
      node.onLogin(Player::echoing);
      var ann = new ResumingClient(node, "ann");
      ann.forgetLink();
      return ann;
    }
  }

  private static void assertEnded(ResumingClient ann, String url) {
    try (var node = TestWorld.on(PostgresStore::join, true, "sgs.cluster.url=" + url)) {
      ann.resumeOn(node);
      assertThat(ann.heard()).containsExactly("ended: The session has ended. Log in again.");
    }
  }

  /** A database made from a template is a copy of its files, so its tables keep their ids. */
  @Test
  void noSessionResumesFromASnapshotOfTheDiskOnceItIsMarkedAsRestored() {
    String server = TestDatabase.shared().url();
    String live = server.replace("/postgres?", "/live?");
    String snapshot = server.replace("/postgres?", "/snapshot?");
    TestDatabase.execute(server, "CREATE DATABASE live");
    ResumingClient ann = leaveASession(live);
    TestDatabase.execute(server, "CREATE DATABASE snapshot TEMPLATE live");
    try (var node = TestWorld.on(PostgresStore::join, true, "sgs.cluster.url=" + live)) {
      ann.resumeOn(node);
      assertThat(ann.heard()).containsExactly("resumed");
      ann.forgetLink();
    }

    TestDatabase.execute(snapshot, "UPDATE sgs_world SET lineage = 'restored'");
    assertEnded(ann, snapshot);
  }
}
