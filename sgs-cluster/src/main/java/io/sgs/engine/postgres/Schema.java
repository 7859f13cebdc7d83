package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.sgs.engine.store.StoreFailedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;

/** The tables and functions, in the connection's current schema. */
final class Schema {
  /** Raised whenever an older release could misread what this one writes. */
  static final int FORMAT = 1;

  private static final List<String> SCRIPTS =
      List.of("tables.sql", "nodes.sql", "commit.sql", "crashes.sql");

  private static final String LOCK =
      "pg_advisory_xact_lock(hashtext('sgs_world ' || current_schema()))";
  private static final String FIND =
      "SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'sgs_world'";

  private Schema() {}

  /** Creates them if they are missing, once however many nodes try, and checks their format. */
  static void prepare(Sql sql) {
    if (!exists(sql)) {
      String once =
          """
          DO $once$ BEGIN
            PERFORM %s;
            IF NOT EXISTS (%s) THEN
              EXECUTE $scripts$ %s $scripts$;
            END IF;
          END $once$"""
              .formatted(LOCK, FIND, scripts());
      run(sql, once);
    }
    checkFormat(sql);
  }

  /**
   * Creates them in the caller's transaction, until whose end no node can.
   *
   * @return false, having done nothing, if they are there
   */
  static boolean create(OneTransaction sql) {
    sql.execute("SELECT " + LOCK);
    boolean missing = !exists(sql);
    if (missing) {
      run(sql, scripts());
    }
    return missing;
  }

  private static void run(Sql sql, String statements) {
    sql.use(
        connection -> {
          try (Statement statement = connection.createStatement()) {
            return statement.execute(statements);
          }
        });
  }

  private static String scripts() {
    return SCRIPTS.stream().map(Schema::script).collect(Collectors.joining("\n"));
  }

  static boolean exists(Sql sql) {
    return sql.queryOne("SELECT EXISTS (" + FIND + ")", row -> row.getBoolean(1));
  }

  static void checkFormat(Sql sql) {
    int format = sql.queryOne("SELECT format FROM sgs_world", row -> row.getInt(1));
    if (format > FORMAT) {
      throw new StoreFailedException(
          "The world in the database has store format %d, and this release reads formats up to %d. Run the newer release that wrote it."
              .formatted(format, FORMAT));
    }
  }

  private static String script(String name) {
    try {
      return Resources.toString(Resources.getResource(Schema.class, name), UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
