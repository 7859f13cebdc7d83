package io.sgs.engine.postgres;

import com.google.common.collect.Comparators;
import com.google.common.collect.EvictingQueue;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;

/**
 * This node's row among the nodes. A thread renews it on a connection of its own, reads the other
 * rows, and ends the leases that have run out.
 *
 * <p>All times are the database's. When that has been away, or its clock has jumped, every lease
 * may have run out though no node has died. So a node ends another's only after renewing its own,
 * without a gap by either clock, for as long as a lease lasts.
 */
final class Lease implements Cluster, AutoCloseable {
  static final int MAX_NODES = 32;

  private static final Logger log = QueuedLogger.of(Lease.class);
  private static final Duration LONGEST_PERIOD = Duration.ofSeconds(1);
  private static final Duration TURN_PERIOD = Duration.ofMillis(100);
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final int TRIPS_KEPT = 16;
  private static final int ADOPTED_AT_ONCE = 1000;

  private static final String RENEW =
      """
      WITH renewed AS (
        UPDATE sgs_nodes SET expires = clock_timestamp() + ? * interval '1 ms', state = ?,
          host = ?::text, acceptors = ?, ports = ?, sessions = ?
        WHERE id = ? AND state <> 'GONE' RETURNING id)
      INSERT INTO sgs_node_attributes (node, names, texts) SELECT id, ?, ? FROM renewed
      ON CONFLICT (node) DO UPDATE SET names = excluded.names, texts = excluded.texts""";
  private static final String MEMBERS =
      """
      SELECT n.*, a.names, a.texts, n.expires < clock_timestamp() AS expired, w.incarnations,
        sgs_millis_1() + w.clock_offset AS now_millis
      FROM sgs_nodes n LEFT JOIN sgs_node_attributes a ON a.node = n.id, sgs_world w ORDER BY n.id""";

  /**
   * Sessions, whose keys come before those of timers and jobs, move by transactions. A batch may
   * hold some of the rows, and waiting for them could deadlock with it. The survivor's batch row
   * fences this as it does a batch: nobody would ever run what a node took after its removal.
   */
  private static final String ADOPT =
      """
      UPDATE sgs_records SET node = ? WHERE key IN (
        SELECT key FROM sgs_records WHERE node = ? AND key >= 'm' LIMIT ? FOR UPDATE SKIP LOCKED)
      AND EXISTS (SELECT FROM sgs_batches WHERE node = ? FOR KEY SHARE)""";

  private record Seen(Member member, boolean expired, int lastId, long nowMillis) {}

  /** {@code usualTripNanos} is the shortest of the latest round trips, so a pause is not in it. */
  private record View(
      List<Member> members, int lastId, long nowMillis, long askedNanos, long usualTripNanos) {}

  private final int node;
  private final Duration length;
  private final OwnConnection connection;
  private final Sql pool;
  private final Repeater renewer = new Repeater("sgs-lease", this::renewOnTime);

  // Guarded by this.
  private final Queue<Long> tripNanos = EvictingQueue.create(TRIPS_KEPT);
  private State state = State.STARTING;
  private boolean hasTurn;
  private boolean over;
  private long renewedNanos = System.nanoTime();
  private long steadySinceNanos = renewedNanos;

  private volatile View view = new View(List.of(), 0, 0, 0, 0);
  private volatile Address address = new Address(null, Map.of());
  private volatile IntSupplier sessions = () -> 0;
  private final List<Supplier<Map<String, String>>> publishers = new CopyOnWriteArrayList<>();
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();

  Lease(int node, Duration length, OwnConnection connection, Sql pool) {
    this.node = node;
    this.length = length;
    this.connection = connection;
    this.pool = pool;
  }

  void startRenewing() {
    renewer.start();
  }

  /** Waits until no other node is starting. Returns whether it had to wait. */
  boolean awaitTurn() {
    boolean waited = false;
    while (!takeTurn()) {
      if (!waited) {
        log.info("Waiting for another node to finish starting.");
      }
      waited = true;
      Uninterruptibles.sleepUninterruptibly(TURN_PERIOD);
    }
    return waited;
  }

  private synchronized boolean takeTurn() {
    hasTurn =
        connection.queryOne(
            "SELECT pg_try_advisory_lock('sgs_world'::regclass::oid::integer, 0)",
            row -> row.getBoolean(1));
    renew();
    return hasTurn;
  }

  private Duration renewOnTime() {
    try {
      endExpired(renew());
      listeners.forEach(Listener::renewed);
    } catch (StoreUnavailableException away) {
      unsteady();
    } catch (StoreFailedException lost) {
      listeners.forEach(listener -> listener.leaseLost(lost));
    }
    return Comparators.min(LONGEST_PERIOD, length.dividedBy(5));
  }

  /** Returns the nodes whose leases may be ended. */
  private synchronized List<Integer> renew() {
    if (over) {
      throw new StoreUnavailableException("The server is stopping.");
    }
    Address own = address;
    var attributes = new TreeMap<String, String>();
    publishers.forEach(publisher -> attributes.putAll(publisher.get()));
    int renewed =
        connection.execute(
            RENEW,
            length.toMillis(),
            state.name(),
            own.host(),
            own.ports().keySet().toArray(String[]::new),
            Ints.toArray(own.ports().values()),
            sessions.getAsInt(),
            node,
            attributes.keySet().toArray(String[]::new),
            attributes.values().toArray(String[]::new));
    if (renewed == 0) {
      throw Faults.leaseLost();
    }
    if (hasTurn && state != State.STARTING) {
      connection.execute("SELECT pg_advisory_unlock_all()");
      hasTurn = false;
    }
    long now = System.nanoTime();
    List<Seen> rows = connection.query(MEMBERS, Lease::seen);
    tripNanos.add(System.nanoTime() - now);
    List<Member> members = rows.stream().map(Seen::member).toList();
    long gapMillis = rows.get(0).nowMillis - view.nowMillis;
    // One trip alone may have been slow by chance, so it says nothing of the distance.
    long usualTripNanos = tripNanos.size() == 1 ? 0 : Collections.min(tripNanos);
    view = new View(members, rows.get(0).lastId, rows.get(0).nowMillis, now, usualTripNanos);
    if (now - renewedNanos > length.toNanos() / 2 || gapMillis > length.toMillis() / 2) {
      steadySinceNanos = now;
    }
    renewedNanos = now;
    boolean steady = now - steadySinceNanos >= length.toNanos();
    return rows.stream()
        .filter(row -> steady && row.expired && row.member.state() != State.GONE)
        .map(row -> row.member.id())
        .filter(id -> id != node)
        .toList();
  }

  private synchronized void unsteady() {
    renewedNanos = System.nanoTime() - length.toNanos();
  }

  private void endExpired(List<Integer> expired) {
    for (int other : expired) {
      log.warn("Node {} has not renewed its lease. Taking over from it.", other);
      connection.execute("SELECT sgs_fence_1(?, true)", other);
      renew();
    }
  }

  private static Seen seen(ResultSet row) throws SQLException {
    var ports = new LinkedHashMap<String, Integer>();
    var acceptors = (String[]) row.getArray("acceptors").getArray();
    int[] numbers = Sql.ints(row, "ports");
    for (int i = 0; i < acceptors.length; i++) {
      ports.put(acceptors[i], numbers[i]);
    }
    var member =
        new Member(
            row.getInt("id"),
            State.valueOf(row.getString("state")),
            new Address(row.getString("host"), ports),
            row.getInt("sessions"),
            row.getTimestamp("started").getTime(),
            attributes(row));
    return new Seen(
        member, row.getBoolean("expired"), row.getInt("incarnations"), row.getLong("now_millis"));
  }

  private static Map<String, String> attributes(ResultSet row) throws SQLException {
    var attributes = new HashMap<String, String>();
    if (row.getArray("names") != null) {
      var names = (String[]) row.getArray("names").getArray();
      var texts = (String[]) row.getArray("texts").getArray();
      for (int i = 0; i < names.length; i++) {
        attributes.put(names[i], texts[i]);
      }
    }
    return attributes;
  }

  @Override
  public List<Member> members() {
    return view.members;
  }

  @Override
  public int lastNode() {
    return view.lastId;
  }

  @Override
  public OptionalLong applicationMillis() {
    View now = view;
    // The database read its clock about half way through the round trip.
    long sinceReadNanos = System.nanoTime() - now.askedNanos - now.usualTripNanos / 2;
    return sinceReadNanos - now.usualTripNanos / 2 < FRESH_NANOS
        ? OptionalLong.of(now.nowMillis + TimeUnit.NANOSECONDS.toMillis(sinceReadNanos))
        : OptionalLong.empty();
  }

  /** Whether a node had a lease when this one last looked, or has joined since. */
  boolean isRunning(int other) {
    View now = view;
    for (Member member : now.members) {
      if (member.id() == other) {
        return member.state() != State.GONE;
      }
    }
    return other > now.lastId;
  }

  /** The shortest of the latest round trips to the database. */
  long usualTripNanos() {
    return view.usualTripNanos;
  }

  long lastKnownMillis() {
    return view.nowMillis;
  }

  @Override
  public Duration lease() {
    return length;
  }

  @Override
  public void listen(Listener listener) {
    listeners.add(listener);
  }

  @Override
  public void describe(Address address, IntSupplier sessions) {
    this.address = address;
    this.sessions = sessions;
  }

  @Override
  public void publish(Supplier<Map<String, String>> attributes) {
    publishers.add(attributes);
  }

  @Override
  public synchronized void setState(State state) {
    this.state = state;
    try {
      renew();
    } catch (StoreUnavailableException away) {
      unsteady(); // The next renewal tells them.
    }
    renewer.wake(); // What this node has to take over depends on its state.
  }

  @Override
  public boolean adoptWork(int gone) {
    return pool.execute(ADOPT, node, gone, ADOPTED_AT_ONCE, node) > 0;
  }

  @Override
  public void remove(int gone) {
    pool.execute("SELECT sgs_remove_1(?)", gone);
  }

  /** Gives the lease up, so that the others need not wait for it. */
  @Override
  public synchronized void close() {
    over = true;
    renewer.close();
    try {
      connection.execute("SELECT sgs_fence_1(?, false), pg_advisory_unlock_all()", node);
    } catch (StoreUnavailableException | StoreFailedException away) {
      log.warn("Could not tell the database that this node has left. {}", away.getMessage());
    }
    connection.close();
  }
}
