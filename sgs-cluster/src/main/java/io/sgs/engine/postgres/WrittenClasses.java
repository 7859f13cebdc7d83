package io.sgs.engine.postgres;

import io.sgs.engine.cluster.ClassWriters;

/** Which nodes write which class descriptions, so that one build can tell another's objects. */
record WrittenClasses(Sql sql, int node) {
  /**
   * Nodes that have gone are dropped on the way, so a row stays as small as the cluster. One that
   * joined after the statement began is not among the nodes that it sees, and is kept.
   */
  private static final String NOTE =
      """
      INSERT INTO sgs_class_writers AS w VALUES (?, ?, ARRAY[?::integer])
      ON CONFLICT (class_id) DO UPDATE SET
        first_node = least(w.first_node, excluded.first_node),
        nodes = excluded.nodes || ARRAY(
          SELECT id FROM unnest(w.nodes) AS id
          WHERE id <> excluded.first_node AND (
            id > (SELECT incarnations FROM sgs_world)
            OR id IN (SELECT n.id FROM sgs_nodes n WHERE n.state <> 'GONE')))""";

  private static final String WRITERS =
      """
      SELECT min(w.first_node), max(n.id), max(n.id) FILTER (WHERE b.first_node > (
        SELECT first_node FROM sgs_builds JOIN sgs_nodes own ON own.build = digest WHERE own.id = ?))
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

  /** Call this before the node writes anything. */
  void noteBuild(long digest) {
    sql.execute(NOTE_BUILD, digest, node, digest, node);
  }

  void note(int classId) {
    sql.execute(NOTE, classId, node, node);
  }

  ClassWriters of(int classId) {
    return sql.queryOne(
        WRITERS,
        row -> new ClassWriters(row.getInt(1), row.getInt(2), row.getInt(3)),
        node,
        node,
        classId);
  }
}
