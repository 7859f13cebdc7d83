package io.sgs.engine.postgres;

import com.google.common.collect.ImmutableMap;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.store.RocksStore;
import io.sgs.engine.store.StoreFailedException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * What a database says of itself, and whether a world can be kept there.
 *
 * @param schema null if none on the search path exists and may be used
 * @param settings those of {@link #SETTINGS} that the server has
 */
record Preflight(
    String role,
    @Nullable String schema,
    boolean standby,
    boolean mayCreate,
    boolean mayWrite,
    Map<String, String> settings) {

  static final int OLDEST_VERSION = 13;

  private static final Logger log = QueuedLogger.of(Preflight.class);
  private static final String SETTINGS =
      """
      SELECT name, setting FROM pg_settings WHERE name IN (
        'server_version_num', 'server_version', 'search_path', 'default_transaction_read_only',
        'fsync', 'full_page_writes', 'synchronous_commit', 'synchronous_standby_names',
        'zero_damaged_pages', 'ignore_checksum_failure', 'autovacuum')""";
  private static final String FACTS =
      """
      SELECT current_user, current_schema(), pg_is_in_recovery(),
        has_schema_privilege(current_schema(), 'CREATE'),
        (SELECT coalesce(bool_and(has_table_privilege(c.oid, needed)), true)
         FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace,
           unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) needed
         WHERE n.nspname = current_schema() AND c.relkind = 'r' AND left(c.relname, 4) = 'sgs_')""";

  static Preflight of(Sql sql) {
    Map<String, String> settings =
        ImmutableMap.copyOf(
            sql.query(SETTINGS, row -> Map.entry(row.getString(1), row.getString(2))));
    return sql.queryOne(
        FACTS,
        row ->
            new Preflight(
                row.getString(1),
                row.getString(2),
                row.getBoolean(3),
                row.getBoolean(4),
                row.getBoolean(5),
                settings));
  }

  /** Throws if a node cannot run there, and logs what could lose its commits. */
  static void beforeJoining(Database database, Config config) {
    try (var sql = new OneTransaction(database, Duration.ofSeconds(30), "READ ONLY")) {
      Preflight found = of(sql);
      boolean hasWorld = Schema.exists(sql);
      found.checkWritable(hasWorld);
      log.info("The world is in PostgreSQL at {}, schema {}.", database, found.schema);
      found.warnings().forEach(log::warn);
      PublicSchema.warnIfOthersCanRead(sql);
      Path root = config.get(Settings.APP_ROOT);
      if (!hasWorld && RocksStore.existsIn(root)) {
        log.warn(
            "A new world starts in the database, and the one in {} is not used. To go on with that one, run 'sgs store copy' into an empty schema.",
            root);
      }
    }
  }

  void checkReadable() {
    if (Integer.parseInt(setting("server_version_num")) < OLDEST_VERSION * 10_000) {
      throw new StoreFailedException(
          "The database is PostgreSQL %s. Upgrade it to %d or later."
              .formatted(setting("server_version"), OLDEST_VERSION));
    }
    if (schema == null) {
      throw new StoreFailedException(
          "The database has no schema %s that the role %s may use. Run CREATE SCHEMA name AUTHORIZATION %s, or correct currentSchema in sgs.cluster.url."
              .formatted(setting("search_path"), role, role));
    }
  }

  void checkWritable(boolean hasWorld) {
    checkReadable();
    if (standby) {
      throw new StoreFailedException(
          "The database is a standby, which takes no writes. Put the primary in sgs.cluster.url, or promote this one.");
    }
    if (is("default_transaction_read_only", "on")) {
      throw new StoreFailedException(
          "The database is read-only for the role %s. Turn default_transaction_read_only off."
              .formatted(role));
    }
    if (!hasWorld && !mayCreate) {
      throw new StoreFailedException(
          "The role %s may not create tables in the schema %s. Run GRANT CREATE ON SCHEMA %s TO %s, or name a schema of its own with currentSchema in sgs.cluster.url."
              .formatted(role, schema, schema, role));
    }
    if (!mayWrite) {
      throw new StoreFailedException(
          "The role %s may not read and write all the world's tables in the schema %s. %s"
              .formatted(role, schema, Faults.RIGHTS_FIX));
    }
  }

  /** A synchronous_commit that is off needs none: each connection turns it on for itself. */
  List<String> warnings() {
    var found = new ArrayList<String>();
    if (is("fsync", "off")) {
      found.add(
          "PostgreSQL has fsync off, so a power cut can lose acknowledged commits and ruin the database. Turn it on.");
    }
    if (is("full_page_writes", "off")) {
      found.add(
          "PostgreSQL has full_page_writes off, so a power cut can ruin pages that hold acknowledged commits. Turn it on, unless the storage never tears a page.");
    }
    if (is("synchronous_commit", "local") && !setting("synchronous_standby_names").isEmpty()) {
      found.add(
          "PostgreSQL has synchronous_commit = local, so commits do not wait for its standbys, and a failover can lose acknowledged ones. Set it to on.");
    }
    for (String name : List.of("zero_damaged_pages", "ignore_checksum_failure")) {
      if (is(name, "on")) {
        found.add(
            "PostgreSQL has %s on, so damage to acknowledged commits passes without an error. Turn it off."
                .formatted(name));
      }
    }
    if (is("autovacuum", "off")) {
      found.add(
          "PostgreSQL has autovacuum off, so the world's tables will grow and slow down without end. Turn it on.");
    }
    return found;
  }

  private boolean is(String name, String value) {
    return setting(name).equals(value);
  }

  private String setting(String name) {
    return settings.getOrDefault(name, "");
  }
}
