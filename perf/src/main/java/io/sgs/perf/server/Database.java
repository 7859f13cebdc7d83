package io.sgs.perf.server;

import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.process.ShutdownHooks;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A trial's world in PostgreSQL: a scratch database, or a schema of its own in the user's. */
public final class Database implements AutoCloseable {
  private static final int CONNECTIONS_PER_NODE = 40;

  private final @Nullable ScratchDatabase scratch;
  private final @Nullable DelayingRelay relay;
  private final String url;
  private final Runnable remove;

  Database(ClusterSpec spec, Path parent) {
    String given = spec.url();
    if (given == null) {
      List<String> settings = new ArrayList<>();
      settings.add("max_connections=" + CONNECTIONS_PER_NODE * (spec.nodes() + 2));
      settings.addAll(spec.databaseSettings());
      scratch = ScratchDatabase.startIn(parent, settings);
      remove = ShutdownHooks.register(scratch::close);
      relay = spec.delay().isZero() ? null : new DelayingRelay(scratch.port(), spec.delay());
      int port = relay == null ? scratch.port() : relay.port();
      url = scratch.url().replace(":" + scratch.port() + "/", ":" + port + "/");
    } else {
      String schema = "sgs_load_" + UUID.randomUUID().toString().replace("-", "");
      try {
        execute(given, "CREATE SCHEMA " + schema);
      } catch (SQLException e) {
        throw new LoadFailure("Cannot create a schema in the --database: " + reason(e, given));
      }
      scratch = null;
      relay = null;
      remove = ShutdownHooks.register(() -> drop(given, schema));
      url = given + (given.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    }
  }

  String url() {
    return url;
  }

  /** -1 if the database is the user's. */
  long cpuNanos() {
    return scratch == null ? -1 : scratch.cpuTime().toNanos();
  }

  /** The database itself, to be stopped or crashed. */
  public ScratchDatabase scratch() {
    if (scratch == null) {
      throw new IllegalStateException("The harness stops no database but its own.");
    }
    return scratch;
  }

  @Override
  public void close() {
    remove.run();
    if (relay != null) {
      relay.close();
    }
  }

  private static void drop(String url, String schema) {
    try {
      execute(url, "DROP SCHEMA IF EXISTS " + schema + " CASCADE");
    } catch (SQLException e) {
      System.err.println("Cannot drop the schema " + schema + ": " + reason(e, url));
    }
  }

  /** The driver quotes a URL that it cannot read, password and all. */
  private static String reason(SQLException failure, String url) {
    return String.valueOf(failure.getMessage()).replace(url, "...");
  }

  private static void execute(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
