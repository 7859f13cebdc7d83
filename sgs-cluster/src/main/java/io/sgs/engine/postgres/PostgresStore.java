package io.sgs.engine.postgres;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import io.sgs.engine.classpath.GameClassLoader;
import io.sgs.engine.cluster.Change;
import io.sgs.engine.cluster.ClaimedKeys;
import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.cluster.NodeBuild;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.cluster.SharedStore.Answer;
import io.sgs.engine.cluster.StoreTransaction;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.store.Version;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** One node's way to a world in PostgreSQL. */
public final class PostgresStore implements SharedStore {
  private static final Logger log = QueuedLogger.of(PostgresStore.class);

  /** Below the time after which a worker that waits counts as stuck for good. */
  private static final Duration READ_PATIENCE = Duration.ofSeconds(15);

  private static final Duration JOIN_PATIENCE = Duration.ofSeconds(30);
  private static final int PAGE = 512;
  private static final int MAX_WAITING_ATTEMPTS = 64;
  private static final int MAX_REFRESHED = 4096;

  /** A turn spans a round trip, so with a longer one the nodes would mostly stand idle. */
  private static final long MAX_TRIP_FOR_TURNS_NANOS = TimeUnit.MILLISECONDS.toNanos(3);

  private record Seat(int node, String name, long applicationMillis, Duration timeToConnect) {}

  private final int node;
  private final ReadLimits readLimits;
  private final ReadPool pool;
  private final WriterConnection commits;
  private final Records records;
  private final Logs logs;

  private final NotifyListener listener;
  private final Lease lease;
  private long startMillis; // set before the engine starts
  private @Nullable NodeBuild firstBuild; // set before the engine starts

  // The writer only.
  private final Records writersRecords;
  private final Logs writersLogs;
  private final BatchSender sender;
  private final ClaimRow claim;

  private PostgresStore(Database database, Seat seat, Config config) {
    node = seat.node;
    startMillis = seat.applicationMillis;
    String setUp = Database.SESSION_SETTINGS;
    Duration length = config.get(Settings.CLUSTER_LEASE);
    readLimits =
        new ReadLimits(config.get(Settings.CLUSTER_READ_CONNECTIONS), MAX_WAITING_ATTEMPTS);
    pool =
        new ReadPool(
            database.source(seat.name, READ_PATIENCE),
            setUp,
            readLimits.connections(),
            seat.timeToConnect,
            System::nanoTime);
    commits =
        new WriterConnection(
            database.source(seat.name, WriterConnection.PATIENCE),
            setUp + "; SELECT sgs_connect_1(" + node + ")");
    records = new Records(pool);
    logs = new Logs(pool);

    writersRecords = new Records(commits);
    writersLogs = new Logs(commits);
    listener = new NotifyListener(database, seat.name);
    var renewals = new OwnConnection(database.source(seat.name, length.dividedBy(2)), setUp);
    lease = new Lease(node, length, renewals, pool);
    sender = new BatchSender(node, commits, new ChangeFeed(node, lease::isRunning));
    claim = new ClaimRow(commits, node);
  }

  public static PostgresStore join(Config config) {
    var database = new Database(config);
    Preflight.beforeJoining(database, config);
    long build = GameClassLoader.digestOf(config.classLoader());
    PostgresStore store = null;
    try {
      store = new PostgresStore(database, takeSeat(database, config), config);
      // The lease is already running, and opening the pool may take much of it.
      store.lease.startRenewing();
      store.firstBuild = new WrittenClasses(store.pool, store.node).noteFirstBuild(build);
      if (store.lease.awaitTurn()) {
        store.startMillis = store.lease.lastKnownMillis();
      }
      return store;
    } catch (RuntimeException failure) {
      if (store != null) {
        store.close();
      }
      if (failure instanceof StoreUnavailableException) {
        throw new StoreFailedException(
            failure.getMessage() + " Check sgs.cluster.url, and that the database is running.");
      }
      throw failure;
    }
  }

  private static Seat takeSeat(Database database, Config config) {
    try (var sql =
        new OwnConnection(database.source("sgs", JOIN_PATIENCE), Database.SESSION_SETTINGS)) {
      var connecting = Stopwatch.createStarted();
      sql.use(opened -> true);
      Duration timeToConnect = connecting.elapsed();
      Schema.prepare(sql);
      Seat seat =
          sql.queryOne(
              "SELECT me, coalesce(sgs_name_1(me), ''), now_millis FROM sgs_join_1(?::text, ?, ?)",
              row -> new Seat(row.getInt(1), row.getString(2), row.getLong(3), timeToConnect),
              placeOf(config),
              config.get(Settings.CLUSTER_LEASE).toMillis(),
              Lease.MAX_NODES);
      if (seat.node == 0) {
        throw new StoreFailedException(
            "The cluster has %d nodes, which is the limit. Stop one first."
                .formatted(Lease.MAX_NODES));
      }
      if (sql.queryOne("SELECT lineage LIKE '% ' FROM sgs_world", row -> row.getBoolean(1))) {
        log.warn(
            "This database does not tell its timeline, so a restore to a point in time may pass unnoticed. After any restore, and before a node starts, run: UPDATE sgs_world SET lineage = 'restored'");
      }
      sql.execute("SELECT sgs_sweep_changes_1()");
      if (!config.get(Settings.STORE_SYNC)) {
        sql.execute("SELECT sgs_unsync_1(?)", seat.node);
      }
      return seat;
    }
  }

  /** The machine and port that this node has bound, or null if the system chose the port. */
  private static @Nullable String placeOf(Config config) {
    InetSocketAddress bound = config.acceptors().get(0).address();
    try {
      return bound.getPort() == 0 ? null : InetAddress.getLocalHost().getHostName() + " " + bound;
    } catch (UnknownHostException nameless) {
      return null;
    }
  }

  @Override
  public int node() {
    return node;
  }

  @Override
  public Cluster cluster() {
    return lease;
  }

  @Override
  public Answer submit(List<? extends StoreTransaction> batch, long applicationMillis) {
    BatchSender.Reply reply = sender.send(batch, applicationMillis);
    BatchCall.Outcome outcome = reply.outcome();
    for (int receiver : outcome.receivers()) {
      if (receiver != node) {
        listener.wake(receiver);
      }
    }
    return new Answer(
        outcome.refused(),
        outcome.blocked(),
        outcome.stale(),
        refresh(outcome.stale(), reply.changes()),
        reply.changes(),
        outcome.firstPosition(),
        outcome.logBefore(),
        outcome.logAfter());
  }

  /** Takes what it can from the feed, and asks the database for the rest. */
  private List<Version> refresh(List<Key> stale, Map<Key, Change> changes) {
    var fresh = new ArrayList<Version>();
    var unknown = new ArrayList<Key>();
    for (Key key : stale) {
      Change change = changes.get(key);
      if (change != null && change.latest().isPresent()) {
        fresh.add(change.latest());
      } else {
        unknown.add(key);
      }
    }
    fresh.addAll(readSmall(unknown));
    return fresh;
  }

  @Override
  public List<Version> readSmall(List<Key> keys) {
    try {
      return keys.isEmpty()
          ? List.of()
          : writersRecords.readSmall(keys.subList(0, Math.min(keys.size(), MAX_REFRESHED)));
    } catch (StoreUnavailableException away) {
      return List.of(); // The retries read them one by one.
    }
  }

  @Override
  public List<Key> staleAmong(List<Version> versions) {
    return Lists.partition(versions, MAX_REFRESHED).stream()
        .flatMap(some -> writersRecords.staleAmong(some).stream())
        .toList();
  }

  @Override
  public @Nullable Map<Key, Change> awaitTurn() {
    return lease.usualTripNanos() > MAX_TRIP_FOR_TURNS_NANOS ? null : sender.awaitTurn();
  }

  @Override
  public void endTurn() {
    sender.endTurn();
  }

  @Override
  public void claim(ClaimedKeys keys, Duration age, Duration term) {
    claim.put(keys, age, term);
  }

  @Override
  public void renewClaim(Duration term) {
    claim.renew(term);
  }

  @Override
  public void dropClaim() {
    claim.delete();
  }

  @Override
  public Page readLog(long after, long through) {
    return writersLogs.first(node, after, through);
  }

  @Override
  public Page readLogBackwards(int of, long after, long through) {
    return logs.last(of, after, through);
  }

  @Override
  public void trimLog(long through) {
    logs.trim(node, through);
  }

  @Override
  public void onLogGrowth(Signal signal) {
    listener.start(signal);
  }

  @Override
  public Version read(Key key) {
    return records.read(key);
  }

  @Override
  public ReadLimits readLimits() {
    return readLimits;
  }

  @Override
  public List<Version> readFirst(List<Key> keys) {
    return records.readFirst(keys);
  }

  @Override
  public List<Version> scan(KeyRange range, int limit) {
    return records.scan(range, limit);
  }

  @Override
  public List<Version> scanOwnedBy(int owner, KeyRange range, int limit) {
    return records.scanOwnedBy(owner, range, limit);
  }

  @Override
  public List<Version> page(KeyRange range) {
    return records.page(range, PAGE);
  }

  @Override
  public List<Version> skim(KeyRange range, int limit) {
    return records.page(range, limit);
  }

  /** As of this node's start. */
  @Override
  public long applicationMillis() {
    return startMillis;
  }

  @Override
  public long reserve(Counter counter, int count) {
    checkArgument(counter == Counter.OBJECT_IDS, "A node's incarnation is its number.");
    String update = "UPDATE sgs_world SET object_ids = object_ids + ? RETURNING object_ids";
    return pool.queryOne(update, row -> row.getLong(1), count) - count + 1;
  }

  @Override
  public int classId(byte[] description) {
    return firstBuild().classId(description);
  }

  @Override
  public NodeBuild firstBuild() {
    return requireNonNull(firstBuild);
  }

  @Override
  public byte @Nullable [] classDescription(int id) {
    return read(Key.of(Space.CLASS, id)).bytes();
  }

  @Override
  public void close() {
    listener.close();
    commits.close();
    pool.close();
    lease.close();
  }
}
