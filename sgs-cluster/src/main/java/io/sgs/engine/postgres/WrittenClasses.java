package io.sgs.engine.postgres;

import com.google.common.primitives.Ints;
import io.sgs.engine.cluster.ClassWriters;
import io.sgs.engine.cluster.NodeBuild;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Which nodes write which class descriptions, so that one build can tell another's objects.
 *
 * <p>Builds are ordered by <em>rank</em>. The build that a node boots has the node's number as its
 * rank. A reloaded build takes the next number, which no node then gets.
 *
 * <p>A reloaded build also has a row of its own in {@code sgs_class_writers}, which holds its
 * negated rank, its node, and the descriptions that it writes. Nodes of 0.1.0 never read such a
 * row, and it needs no change to the schema, which a node's role may not be allowed to make. A node
 * has two builds while it reloads, and the row says which descriptions are the later one's.
 */
final class WrittenClasses {
  /**
   * Nodes that have gone are dropped on the way, so a row stays as small as the cluster. One that
   * joined after the statement began is not among the nodes that it sees, and is kept.
   */
  private static final String NOTE =
      """
      WITH reloaded AS (
        UPDATE sgs_class_writers SET nodes = array_remove(nodes, ?) || ?::integer
        WHERE class_id = ?)
      INSERT INTO sgs_class_writers AS w VALUES (?, ?, ARRAY[?::integer])
      ON CONFLICT (class_id) DO UPDATE SET
        first_node = least(w.first_node, excluded.first_node),
        nodes = excluded.nodes || ARRAY(
          SELECT id FROM unnest(w.nodes) AS id
          WHERE id <> excluded.nodes[1] AND (
            id > (SELECT incarnations FROM sgs_world)
            OR id IN (SELECT n.id FROM sgs_nodes n WHERE n.state <> 'GONE')))""";

  private static final String WRITERS =
      """
      SELECT min(w.first_node), max(n.id), max(n.id) FILTER (WHERE n.id > ?
        OR b.first_node > (SELECT first_node FROM sgs_builds WHERE digest = ?)
        OR EXISTS (SELECT FROM sgs_class_writers r
                   WHERE r.class_id < ? AND r.first_node = n.id AND w.class_id = ANY (r.nodes)))
      FROM sgs_class_writers w
      LEFT JOIN sgs_nodes n ON n.id = ANY (w.nodes) AND n.state <> 'GONE' AND n.id <> ?
      LEFT JOIN sgs_builds b ON b.digest = n.build
      WHERE w.class_id = ?""";

  private static final String NOTE_BUILD =
      """
      WITH noted AS (
        INSERT INTO sgs_builds AS b VALUES (?, ?)
        ON CONFLICT (digest) DO UPDATE SET first_node = least(b.first_node, excluded.first_node))
      UPDATE sgs_nodes SET build = ? WHERE id = ?""";

  /** Returns the rank. The rows of nodes that have been removed are dropped on the way. */
  private static final String NOTE_RELOAD =
      """
      WITH taken AS (
        UPDATE sgs_world SET incarnations = incarnations + 1 RETURNING incarnations AS rank),
      noted AS (INSERT INTO sgs_builds SELECT ?, rank FROM taken ON CONFLICT (digest) DO NOTHING),
      dropped AS (
        DELETE FROM sgs_class_writers WHERE class_id IN (
          SELECT class_id FROM sgs_class_writers
          WHERE class_id < 0 AND first_node NOT IN (SELECT id FROM sgs_nodes)
          FOR UPDATE SKIP LOCKED))
      INSERT INTO sgs_class_writers SELECT -rank, ?, '{}' FROM taken RETURNING -class_id""";

  /** The rows are locked in order, or two nodes that withdraw at once could deadlock. */
  private static final String WITHDRAW =
      """
      WITH dropped AS (DELETE FROM sgs_class_writers WHERE class_id = ?)
      UPDATE sgs_class_writers SET nodes = array_remove(nodes, ?) WHERE class_id IN (
        SELECT class_id FROM sgs_class_writers WHERE class_id = ANY (?)
        ORDER BY class_id FOR UPDATE)""";

  private final Sql sql;
  private final int node;

  /** Notes share it. A withdrawal has it alone, so that it takes back no other build's note. */
  private final ReadWriteLock lock = new ReentrantReadWriteLock();

  private final Set<Build> inUse = ConcurrentHashMap.newKeySet();

  WrittenClasses(Sql sql, int node) {
    this.sql = sql;
    this.node = node;
  }

  /** Call this before the node writes anything. */
  NodeBuild noteFirstBuild(long digest) {
    sql.execute(NOTE_BUILD, digest, node, digest, node);
    return add(node, digest);
  }

  private Build add(int rank, long digest) {
    int order =
        sql.queryOne(
            "SELECT first_node FROM sgs_builds WHERE digest = ?", row -> row.getInt(1), digest);
    var build = new Build(rank, digest, order);
    inUse.add(build);
    return build;
  }

  private final class Build implements NodeBuild {
    private final int rank;
    private final long digest;
    private final int order;
    private final Set<Integer> classIds = ConcurrentHashMap.newKeySet();

    Build(int rank, long digest, int order) {
      this.rank = rank;
      this.order = order;
      this.digest = digest;
    }

    @Override
    public int classId(byte[] description) {
      byte[] key =
          sql.queryOne("SELECT sgs_class_1(?)", row -> row.getBytes(1), (Object) description);
      int id = (int) Key.decode(Space.CLASS, key).number();
      lock.readLock().lock();
      try {
        // A withdrawn build may still serialize, as for a job's result, but it stores nothing.
        if (inUse.contains(this)) {
          classIds.add(id); // First, because a statement whose answer is lost may have run.
          sql.execute(NOTE, id, id, -rank, id, rank, node);
        }
      } finally {
        lock.readLock().unlock();
      }
      return id;
    }

    @Override
    public Set<Integer> classIds() {
      return Set.copyOf(classIds);
    }

    @Override
    public ClassWriters writersOf(int classId) {
      return sql.queryOne(
          WRITERS,
          row -> new ClassWriters(row.getInt(1), row.getInt(2), row.getInt(3)),
          rank,
          digest,
          -rank,
          node,
          classId);
    }

    @Override
    public int order() {
      return order;
    }

    @Override
    public NodeBuild next(long nextDigest) {
      return add(sql.queryOne(NOTE_RELOAD, row -> row.getInt(1), nextDigest, node), nextDigest);
    }

    @Override
    public void withdraw(NodeBuild serving) {
      sql.execute("UPDATE sgs_nodes SET build = ? WHERE id = ?", ((Build) serving).digest, node);
      lock.writeLock().lock();
      try {
        inUse.remove(this);
        var unwritten = new HashSet<>(classIds);
        inUse.forEach(other -> unwritten.removeAll(other.classIds));
        sql.execute(WITHDRAW, -rank, node, Ints.toArray(unwritten));
      } finally {
        lock.writeLock().unlock();
      }
    }
  }
}
