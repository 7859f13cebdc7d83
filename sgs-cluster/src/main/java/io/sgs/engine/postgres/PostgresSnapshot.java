package io.sgs.engine.postgres;

import io.sgs.engine.config.Config;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.Version;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A world in PostgreSQL as it was at one moment, for reading. It is no node, and holds up none. The
 * nodes' delivery logs are not records, so it does not show them.
 */
public final class PostgresSnapshot implements Store {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final int PAGE = 512;

  private final OneTransaction sql;
  private final Records records;

  private PostgresSnapshot(OneTransaction sql) {
    this.sql = sql;
    this.records = new Records(sql);
  }

  /**
   * Opens the world at {@code sgs.cluster.url}, which may be on a standby.
   *
   * @throws StoreFailedException if there is none that this release can read
   */
  public static PostgresSnapshot open(Config config) {
    var database = new Database(config);
    var sql = new OneTransaction(database, PATIENCE, "ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    try {
      Preflight found = Preflight.of(sql);
      found.checkReadable();
      if (!Schema.exists(sql)) {
        throw new StoreFailedException(
            "There is no world in the schema %s at %s. Check sgs.cluster.url."
                .formatted(found.schema(), database));
      }
      Schema.checkFormat(sql);
      sql.execute(Database.SESSION_SETTINGS);
      return new PostgresSnapshot(sql);
    } catch (RuntimeException failure) {
      sql.close();
      throw failure;
    }
  }

  @Override
  public Version read(Key key) {
    return records.read(key);
  }

  @Override
  public List<Version> scan(KeyRange range, int limit) {
    return records.scan(range, limit);
  }

  @Override
  public List<Version> page(KeyRange range) {
    return records.page(range, PAGE);
  }

  @Override
  public long applicationMillis() {
    return sql.queryOne(
        "SELECT greatest(clock_millis, (SELECT max(clock_millis) FROM sgs_batches)) FROM sgs_world",
        row -> row.getLong(1));
  }

  @Override
  public byte @Nullable [] classDescription(int id) {
    return read(Key.of(Space.CLASS, id)).bytes();
  }

  @Override
  public void commit(List<Version> writes, long applicationMillis) {
    throw readOnly();
  }

  @Override
  public void discard(KeyRange range) {
    throw readOnly();
  }

  @Override
  public long reserve(Counter counter, int count) {
    throw readOnly();
  }

  @Override
  public int classId(byte[] description) {
    throw readOnly();
  }

  private static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException("A snapshot cannot be written.");
  }

  @Override
  public void close() {
    sql.close();
  }
}
