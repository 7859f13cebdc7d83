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

  /**
   * Raised with each change to {@link #REPLACEABLE} that older nodes can live with. It is kept in a
   * comment, because adding a column would lock a table that running nodes need.
   */
  static final int REVISION = 2;

  /** The scripts that run only for a new world. */
  private static final List<String> ONCE = List.of("tables.sql", "crashes.sql");

  /** The scripts that may run again, and so bring an existing world up to date. */
  private static final List<String> REPLACEABLE = List.of("nodes.sql", "commit.sql", "sharing.sql");

  private static final String LOCK =
      "pg_advisory_xact_lock(hashtext('sgs_world ' || current_schema()))";
  private static final String FIND =
      "SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'sgs_world'";
  private static final String MARKED = "sgs_join_1(text, bigint, integer)";
  private static final String MARK =
      "COMMENT ON FUNCTION %s IS 'SGS revision %d';".formatted(MARKED, REVISION);
  private static final String IS_BEHIND =
      """
      coalesce(substring(obj_description('%s'::regprocedure, 'pg_proc')
                         FROM '^SGS revision ([0-9]{1,9})$')::integer, 0) < %d"""
          .formatted(MARKED, REVISION);
  private static final String MAY_REPLACE =
      """
      SELECT bool_and(pg_has_role(proowner, 'USAGE') AND has_schema_privilege(n.oid, 'CREATE'))
      FROM pg_proc JOIN pg_namespace n ON n.oid = pronamespace
      WHERE nspname = current_schema() AND left(proname, 4) = 'sgs_'""";

  private Schema() {}

  /** Creates them or brings them up to date, once however many nodes try. Checks their format. */
  static void prepare(Sql sql) {
    if (!exists(sql)) {
      runOnce(sql, "NOT EXISTS (" + FIND + ")", scripts());
    }
    checkFormat(sql);
    if (sql.queryOne("SELECT " + IS_BEHIND, row -> row.getBoolean(1))) {
      update(sql);
    }
  }

  private static void update(Sql sql) {
    if (!sql.queryOne(MAY_REPLACE, row -> row.getBoolean(1))) {
      throw new StoreFailedException(
          "The world's tables and SQL functions are those of an earlier release, and this role may not update them. Start a node once as the role that owns them, with the right to create in their schema.");
    }
    runOnce(sql, IS_BEHIND, read(REPLACEABLE) + MARK);
  }

  private static void runOnce(Sql sql, String condition, String statements) {
    run(
        sql,
        """
        DO $once$ BEGIN
          PERFORM %s;
          IF %s THEN
            EXECUTE $scripts$ %s $scripts$;
          END IF;
        END $once$"""
            .formatted(LOCK, condition, statements));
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
    return read(ONCE) + read(REPLACEABLE) + MARK;
  }

  private static String read(List<String> scripts) {
    return scripts.stream().map(Schema::script).collect(Collectors.joining("\n", "", "\n"));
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
