package io.sgs.engine.postgres;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.sgs.engine.config.Config;
import io.sgs.engine.session.Checkpoint;
import io.sgs.engine.session.Home;
import io.sgs.engine.session.LogItem;
import io.sgs.engine.session.Output;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.Version;
import io.sgs.engine.world.ParsedRecord;
import io.sgs.engine.world.Progress;
import io.sgs.engine.world.StoredWorld;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies a single server's world into PostgreSQL, a page at a time. The tables are created and
 * filled in one transaction, so a failure leaves nothing.
 *
 * <p>The old server becomes node 0, which has gone. It owns the sessions, tasks and jobs, and its
 * log has what clients have yet to acknowledge. The first nodes take over as from any dead node.
 */
public final class WorldCopy {
  private static final Duration PATIENCE = Duration.ofMinutes(30);
  private static final Integer OLD_NODE = Home.LONE_NODE;
  private static final long STAMP = 1;
  private static final int PLAYERS_AT_ONCE = 512;
  private static final Set<Space> NOT_RECORDS = Set.of(Space.META, Space.DELIVERY);
  private static final String LIST_PLAYER =
      """
      INSERT INTO sgs_records (stamp, key, whole_key, value) VALUES (?, ?, ?, ?)
      ON CONFLICT (key) DO UPDATE SET value = sgs_records.value || excluded.value""";

  private final Store source;
  private final StoredWorld world;
  private final OneTransaction sql;
  private final Progress progress;

  private WorldCopy(Store source, OneTransaction sql, Progress progress) {
    this.source = source;
    this.world = new StoredWorld(source);
    this.sql = sql;
    this.progress = progress;
  }

  /**
   * Copies {@code source}, which nothing else may write, to {@code sgs.cluster.url}.
   *
   * @return the number of records
   * @throws StoreFailedException if it fails, or the target holds a world
   */
  public static long run(Store source, Config config, Progress progress) {
    var database = new Database(config);
    try (var sql = new OneTransaction(database, PATIENCE, "ISOLATION LEVEL READ COMMITTED")) {
      Preflight found = Preflight.of(sql);
      found.checkWritable(Schema.exists(sql));
      if (!Schema.create(sql)) {
        throw new StoreFailedException(
            "The schema %s at %s already holds a world. Name an empty one with currentSchema in sgs.cluster.url."
                .formatted(found.schema(), database));
      }
      PublicSchema.warnIfOthersCanRead(sql);
      sql.execute(Database.SESSION_SETTINGS);
      var copy = new WorldCopy(source, sql, progress);
      long records = copy.copyRecords();
      copy.listPlayers();
      copy.copyLog();
      copy.copyCounters();
      progress.begin("Committing");
      sql.commit();
      return records;
    }
  }

  private long copyRecords() {
    progress.begin("Copying records");
    return BinaryRows.copy(
        sql,
        "sgs_records (stamp, node, key, whole_key, value)",
        rows -> {
          for (Space space : Space.values()) {
            if (!NOT_RECORDS.contains(space)) {
              world.forEach(space, progress, stored -> addRecord(stored, rows));
            }
          }
        });
  }

  private static void addRecord(Version stored, BinaryRows rows) throws IOException {
    Key key = stored.key();
    Integer owner = key.space().isOwned() ? OLD_NODE : null;
    rows.add(STAMP, owner, IndexedKeys.of(key), wholeIfLong(key), stored.bytes());
  }

  private static byte @Nullable [] wholeIfLong(Key key) {
    return IndexedKeys.isLong(key) ? key.encode() : null;
  }

  /** A single server knows in memory who has a session. Nodes need that before they adopt it. */
  private void listPlayers() {
    progress.begin("Listing players");
    for (List<Version> page :
        KeyRange.all(Space.LOGIN).inPages(rest -> source.scan(rest, PLAYERS_AT_ONCE))) {
      listPlayers(page);
      progress.advance(page.size());
    }
  }

  private void listPlayers(List<Version> logins) {
    sql.use(
        connection -> {
          try (PreparedStatement insert = connection.prepareStatement(LIST_PLAYER)) {
            for (Version login : logins) {
              Key key = Key.named(Space.PLAYER, playerOf(login));
              insert.setLong(1, STAMP);
              insert.setBytes(2, IndexedKeys.of(key));
              insert.setBytes(3, wholeIfLong(key));
              insert.setBytes(4, Longs.toByteArray(login.key().number()));
              insert.addBatch();
            }
            return insert.executeBatch();
          }
        });
  }

  private String playerOf(Version login) {
    try {
      return requireNonNull(world.parse(login).owner());
    } catch (IOException damaged) {
      throw new StoreFailedException(
          "The record %s is damaged: %s. Restore a backup, and copy that."
              .formatted(ParsedRecord.label(login.key()), damaged.getMessage()));
    }
  }

  private void copyLog() {
    progress.begin("Copying unacknowledged messages");
    BinaryRows.copy(
        sql,
        "sgs_log (node, last_position, first_position, items)",
        rows -> world.forEach(Space.DELIVERY, progress, entry -> addLogEntry(entry, rows)));
    sql.execute("INSERT INTO sgs_nodes (id, state) VALUES (?, 'GONE')", OLD_NODE);
    // What has been trimmed is behind the checkpoint.
    sql.execute(
        "INSERT INTO sgs_log_heads SELECT ?, greatest(max(last_position), ?) FROM sgs_log",
        OLD_NODE,
        Checkpoint.read(source, OLD_NODE).settled());
  }

  private static void addLogEntry(Version entry, BinaryRows rows) throws IOException {
    List<LogItem> decoded = entry.parse(LogItem::decodeAll);
    // Damage must show here, and not on the node that later reads the log.
    decoded.forEach(item -> entry.parse(same -> Output.of(item)));
    List<byte[]> items = decoded.stream().map(LogItem::encode).toList();
    var packed = new ByteArrayOutputStream();
    for (int i = 0; i < items.size(); i++) {
      LogAppends.pack(packed, i, items.get(i));
    }
    long last = entry.key().number();
    rows.add(OLD_NODE, last, last - items.size() + 1, packed.toByteArray());
  }

  private void copyCounters() {
    sql.execute(
        "UPDATE sgs_world SET object_ids = ?, incarnations = ?, clock_millis = ?",
        source.reserve(Store.Counter.OBJECT_IDS, 0) - 1,
        source.reserve(Store.Counter.INCARNATIONS, 0) - 1,
        source.applicationMillis());
  }
}
