package io.sgs.engine.postgres;

import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** Reads the table of records, as it is now. */
final class Records {
  private static final String READ = "SELECT stamp, value FROM sgs_records WHERE key = ?";
  private static final String READ_SMALL =
      """
      SELECT k.n, r.stamp, r.value FROM unnest(?::bytea[]) WITH ORDINALITY k (key, n)
      LEFT JOIN sgs_records r ON r.key = k.key WHERE coalesce(octet_length(r.value), 0) <= 16384""";
  private static final String READ_FIRST =
      """
      SELECT n, stamp, value FROM
        (SELECT k.n, r.stamp, r.value,
           sum(octet_length(r.value)) OVER (ORDER BY k.n ROWS UNBOUNDED PRECEDING) AS bytes
         FROM unnest(?::bytea[]) WITH ORDINALITY k (key, n)
         LEFT JOIN sgs_records r ON r.key = k.key) counted
      WHERE coalesce(bytes, 0) - coalesce(octet_length(value), 0) < %d ORDER BY n"""
          .formatted(SharedStore.PAGE_BYTES);

  private static final String STALE =
      """
      SELECT k.n FROM unnest(?::bytea[], ?::bigint[]) WITH ORDINALITY k (key, stamp, n)
      LEFT JOIN sgs_records r ON r.key = k.key WHERE coalesce(r.stamp, 0) <> k.stamp""";
  private static final String COLUMNS = "SELECT stamp, value, coalesce(whole_key, key) FROM ";
  private static final String SCAN = COLUMNS + "sgs_range_1(?, ?) ORDER BY key LIMIT ?";
  private static final String SCAN_OWNED =
      COLUMNS + "sgs_records WHERE node = ? AND key >= ? AND key < ? ORDER BY node, key LIMIT ?";
  private static final String PAGE =
      COLUMNS
          + """
          (SELECT *, sum(size) OVER (ORDER BY key ROWS UNBOUNDED PRECEDING) AS bytes
           FROM (SELECT *, octet_length(value) + coalesce(octet_length(whole_key), 0) AS size
                 FROM sgs_range_1(?, ?) ORDER BY key LIMIT ?) first) counted
          WHERE bytes - size < %d ORDER BY key"""
              .formatted(SharedStore.PAGE_BYTES);
  private static final String SCAN_LONG_FROM =
      COLUMNS + "sgs_range_1(?, ?) WHERE substr(key, 1, 1024) = ? AND whole_key IS NOT NULL";

  private final Sql sql;

  Records(Sql sql) {
    this.sql = sql;
  }

  Version read(Key key) {
    List<Version> found = sql.query(READ, row -> version(key, row), (Object) IndexedKeys.of(key));
    return found.isEmpty() ? new Version(key, null) : found.get(0);
  }

  /** Reads many keys at once, and leaves out those whose values are large. */
  List<Version> readSmall(List<Key> keys) {
    return sql.query(
        READ_SMALL,
        row -> version(keys.get(row.getInt("n") - 1), row),
        (Object) keys.stream().map(IndexedKeys::of).toArray(byte[][]::new));
  }

  /** As {@link SharedStore#readFirst}. The values that are left out are never read from disk. */
  List<Version> readFirst(List<Key> keys) {
    return sql.query(
        READ_FIRST,
        row -> version(keys.get(row.getInt("n") - 1), row),
        (Object) keys.stream().map(IndexedKeys::of).toArray(byte[][]::new));
  }

  /** The keys of those versions that are not the latest. */
  List<Key> staleAmong(List<Version> versions) {
    return sql.query(
        STALE,
        row -> versions.get(row.getInt("n") - 1).key(),
        versions.stream().map(version -> IndexedKeys.of(version.key())).toArray(byte[][]::new),
        versions.stream()
            .mapToLong(version -> version.isPresent() ? version.stamp() : 0)
            .toArray());
  }

  List<Version> scan(KeyRange range, int limit) {
    return inOrder(SCAN, range, limit);
  }

  /** As {@link #scan}, but it stops after a megabyte. */
  List<Version> page(KeyRange range, int limit) {
    return inOrder(PAGE, range, limit);
  }

  List<Version> scanOwnedBy(int node, KeyRange range, int limit) {
    return sql.query(
        SCAN_OWNED, readerOf(range), node, range.from().encode(), range.to().encode(), limit);
  }

  /**
   * Long keys that begin alike are in no order in the index, so the last such run is read whole.
   */
  private List<Version> inOrder(String query, KeyRange range, int limit) {
    byte[] from = range.from().encode();
    byte[] to = range.to().encode();
    List<Version> found = sql.query(query, readerOf(range), from, to, limit);
    if (found.stream().noneMatch(version -> IndexedKeys.isLong(version.key()))) {
      return found;
    }
    var sorted = new TreeMap<Key, Version>();
    found.forEach(version -> sorted.put(version.key(), version));
    Key last = found.get(found.size() - 1).key();
    if (IndexedKeys.isLong(last)) {
      byte[] start = Arrays.copyOf(last.encode(), IndexedKeys.MAX_WHOLE_BYTES);
      sql.query(SCAN_LONG_FROM, readerOf(range), from, to, start)
          .forEach(version -> sorted.put(version.key(), version));
    }
    return sorted.values().stream().limit(limit).toList();
  }

  private static Sql.Row<Version> readerOf(KeyRange range) {
    return row -> version(Key.decode(range.from().space(), row.getBytes(3)), row);
  }

  private static Version version(Key key, ResultSet row) throws SQLException {
    return new Version(key, row.getBytes("value"), row.getLong("stamp"));
  }
}
