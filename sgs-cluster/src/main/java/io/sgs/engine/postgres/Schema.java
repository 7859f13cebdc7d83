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

  private static final List<String> SCRIPTS = List.of("tables.sql", "nodes.sql", "commit.sql");

  private Schema() {}

  /** Creates them if they are missing, once however many nodes try, and checks their format. */
  static void prepare(Sql sql) {
    if (!exists(sql)) {
      String scripts = SCRIPTS.stream().map(Schema::script).collect(Collectors.joining("\n"));
      String once =
          """
          DO $once$ BEGIN
            PERFORM pg_advisory_xact_lock(hashtext('sgs_world ' || current_schema()));
            IF NOT EXISTS (
              SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'sgs_world')
            THEN
              EXECUTE $scripts$ %s $scripts$;
            END IF;
          END $once$"""
              .formatted(scripts);
      sql.use(
          connection -> {
            try (Statement statement = connection.createStatement()) {
              return statement.execute(once);
            }
          });
    }
    checkFormat(sql);
  }

  static boolean exists(Sql sql) {
    return sql.queryOne(
        "SELECT to_regclass(quote_ident(current_schema()) || '.sgs_world') IS NOT NULL",
        row -> row.getBoolean(1));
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
