package io.sgs.engine.postgres;

import io.sgs.engine.cluster.SharedStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Reads and trims the nodes' delivery logs. {@link LogAppends} writes their rows. */
final class Logs {
  private static final String PAGE =
      """
      SELECT first_position, last_position, items FROM (
        SELECT *, sum(octet_length(items)) OVER (ORDER BY last_position %1$s ROWS UNBOUNDED PRECEDING) AS bytes
        FROM (SELECT * FROM sgs_log WHERE node = ? AND last_position > ? AND last_position <= ?
              ORDER BY last_position %1$s LIMIT 1024) nearest) counted
      WHERE bytes - octet_length(items) < 1048576 ORDER BY last_position""";
  private static final String FIRST_PAGE = PAGE.formatted("ASC");
  private static final String LAST_PAGE = PAGE.formatted("DESC");

  /** A position may lie inside a batch, whose row then reaches beyond it. */
  private static final String END_OF_BATCH =
      """
      SELECT last_position FROM (
        SELECT first_position, last_position FROM sgs_log WHERE node = ? AND last_position >= ?
        ORDER BY last_position LIMIT 1) next
      WHERE first_position <= ?""";

  private record Batch(long first, long last, List<SharedStore.LogRecord> records) {}

  private final Sql sql;

  Logs(Sql sql) {
    this.sql = sql;
  }

  SharedStore.Page first(int node, long after, long through) {
    List<Batch> batches = sql.query(FIRST_PAGE, Logs::batch, node, after, through);
    return page(batches, batches.isEmpty() ? after : batches.get(batches.size() - 1).last);
  }

  SharedStore.Page last(int node, long after, long through) {
    long end =
        sql.query(END_OF_BATCH, row -> row.getLong(1), node, through, through).stream()
            .findFirst()
            .orElse(through);
    List<Batch> batches = sql.query(LAST_PAGE, Logs::batch, node, after, end);
    return page(batches, batches.isEmpty() ? after : batches.get(0).first - 1);
  }

  void trim(int node, long through) {
    sql.execute("DELETE FROM sgs_log WHERE node = ? AND last_position <= ?", node, through);
  }

  private static SharedStore.Page page(List<Batch> batches, long edge) {
    return new SharedStore.Page(
        batches.stream().flatMap(batch -> batch.records.stream()).toList(), edge);
  }

  private static Batch batch(ResultSet row) throws SQLException {
    long first = row.getLong(1);
    return new Batch(first, row.getLong(2), LogAppends.unpack(first, row.getBytes(3)));
  }
}
