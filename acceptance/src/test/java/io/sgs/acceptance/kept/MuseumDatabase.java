package io.sgs.acceptance.kept;

import static java.util.stream.Collectors.joining;

import io.sgs.acceptance.Shell;
import io.sgs.perf.postgres.ScratchDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A PostgreSQL that holds one museum at a time. */
final class MuseumDatabase implements AutoCloseable {
  private static final String DROP = "DROP SCHEMA IF EXISTS museum CASCADE";

  private final ScratchDatabase server = ScratchDatabase.start("fsync=off");

  /** The line for a properties file. */
  String setting() {
    return "sgs.cluster.url=" + server.url() + "&currentSchema=museum";
  }

  void clear() throws SQLException {
    execute(DROP + "; CREATE SCHEMA museum");
  }

  /** Loads a dump as if the world had lain here all along, since its nodes were killed. */
  void load(Path dump) throws IOException, SQLException {
    execute(DROP);
    execute(Files.readString(dump));
    execute("UPDATE museum.sgs_world SET lineage = ''"); // Or no session would outlast the restore.
    execute("UPDATE museum.sgs_nodes SET expires = 'epoch'");
  }

  String dump() throws IOException, InterruptedException {
    return pgDump("--rows-per-insert=100");
  }

  /** The tables, indexes and functions. */
  String definitions() throws IOException, InterruptedException {
    return pgDump("--schema-only");
  }

  /** Leaves out what depends on the version of pg_dump, so that any server takes the rest. */
  private String pgDump(String option) throws IOException, InterruptedException {
    String command = "pg_dump --schema=museum --no-owner --no-privileges %s --dbname='%s'";
    return Shell.run(Path.of("."), command.formatted(option, server.url().replace("jdbc:", "")))
        .lines()
        .filter(line -> !line.matches("|--.*|\\\\.*|SET \\w+_timeout .*"))
        .collect(joining("\n", "", "\n"));
  }

  private void execute(String statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(server.url());
        Statement statement = connection.createStatement()) {
      statement.execute(statements);
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
