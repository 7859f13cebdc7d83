package io.sgs.engine.postgres;

import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.Ints;
import io.sgs.engine.cluster.StoreTransaction;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A batch, as the arguments of {@code sgs_commit}. Everything is numbered from 1, as in SQL.
 *
 * <p>The function locks each key once, and <em>checks</em> the stamp that the batch expects of it,
 * and then each range. A transaction <em>needs</em> the checks of what it read from before the
 * batch, and the earlier transactions that it rests on; it is refused if one of those fails. Each
 * writer of a key needs the one before, so the write that counts is the one whose next is refused.
 * After the checks of the ranges come one for each transaction, which fails if another node has
 * claimed a key that it writes.
 */
final class BatchCall {
  private static final long UNCHECKED = -1;
  private static final long ABSENT = 0;

  /** One key of the batch. */
  private static final class Row implements IntSupplier {
    final Key key;
    long expected = UNCHECKED;
    @Nullable Write lastWrite;
    int number;

    Row(Key key) {
      this.key = key;
    }

    /** Its negated check, which is how a transaction needs it. */
    @Override
    public int getAsInt() {
      return -number;
    }

    /** 0 to read, 1 to write, and 2 to write and take charge of. */
    int mode() {
      return lastWrite == null ? 0 : key.space().isOwned() ? 2 : 1;
    }
  }

  private static final class Write {
    final Row row;
    final int transaction;
    final Version version;
    int nextTransaction;

    Write(Row row, int transaction, Version version) {
      this.row = row;
      this.transaction = transaction;
      this.version = version;
    }
  }

  /** What the function said, with the nodes whose logs have grown. */
  @SuppressWarnings("ArrayRecordComponent") // Outcomes are never compared.
  record Outcome(
      BitSet refused,
      BitSet blocked,
      List<Key> stale,
      long firstPosition,
      long logBefore,
      long logAfter,
      int[] receivers) {}

  private final int node;
  private final long[] sequences;
  private final Map<Key, Row> rows = new HashMap<>();
  private final List<Row> sortedRows = new ArrayList<>();
  private final List<Write> writes = new ArrayList<>();
  private final Buckets buckets = new Buckets();
  private final RangeChecks ranges = new RangeChecks();
  private final LogAppends logItems = new LogAppends();
  private final ImmutableIntArray.Builder needing = ImmutableIntArray.builder();
  private final List<IntSupplier> needed = new ArrayList<>(); // a transaction, or a negated check

  // Those that disagree with an earlier one about a key, and those keys.
  private final ImmutableIntArray.Builder doomed = ImmutableIntArray.builder();
  private final List<Key> disputed = new ArrayList<>();

  private final List<Object> arguments;

  BatchCall(int node, long number, List<? extends StoreTransaction> batch, long applicationMillis) {
    this.node = node;
    sequences = batch.stream().mapToLong(StoreTransaction::sequence).toArray();
    for (int i = 0; i < batch.size(); i++) {
      add(i + 1, batch.get(i));
    }
    sortedRows.sort(Comparator.comparing(row -> row.key));
    for (int i = 0; i < sortedRows.size(); i++) {
      sortedRows.get(i).number = i + 1;
    }
    arguments = new ArrayList<>(List.of(node, number, applicationMillis, batch.size()));
    addArguments(arguments);
  }

  /** The call, in which the SQL expression {@code node} stands for the node's number. */
  static String sql(String node) {
    return "sgs_commit_1(?, " + node + ", ?".repeat(29) + ")";
  }

  private void add(int transaction, StoreTransaction work) {
    for (Version read : work.reads()) {
      addRead(transaction, read);
    }
    for (StoreTransaction.Scan scan : work.scans()) {
      buckets.readRange(scan.range());
      int range = ranges.add(scan);
      need(transaction, () -> -(sortedRows.size() + range));
    }
    for (long sequence : work.dependencies()) {
      needIfInBatch(transaction, sequence);
    }
    for (Version write : work.writes()) {
      addWrite(transaction, write);
    }
    logItems.add(transaction, work.logItems());
  }

  private void addRead(int transaction, Version read) {
    if (needIfInBatch(transaction, read.sequence())) {
      return;
    }
    Row row = rowOf(read.key());
    long stamp = read.isPresent() ? read.stamp() : ABSENT;
    if (row.expected != UNCHECKED && row.expected != stamp) {
      doomed.add(transaction);
      disputed.add(row.key);
      return;
    }
    row.expected = stamp;
    if (stamp == ABSENT) {
      buckets.readAbsent(row.key);
    }
    need(transaction, row);
  }

  private void addWrite(int transaction, Version version) {
    Row row = rowOf(version.key());
    if (row.lastWrite != null) {
      int before = row.lastWrite.transaction;
      row.lastWrite.nextTransaction = transaction;
      need(transaction, () -> before);
    }
    row.lastWrite = new Write(row, transaction, version);
    writes.add(row.lastWrite);

    buckets.write(row.key);
    ranges.written(row.key);
  }

  private boolean needIfInBatch(int transaction, long sequence) {
    int index = sequence < sequences[0] ? -1 : Arrays.binarySearch(sequences, sequence);
    if (index >= 0) {
      need(transaction, () -> index + 1);
    }
    return index >= 0;
  }

  private void need(int transaction, IntSupplier what) {
    needing.add(transaction);
    needed.add(what);
  }

  private Row rowOf(Key key) {
    Row row = rows.get(key);
    if (row == null) {
      row = new Row(key);
      rows.put(key, row);
      sortedRows.add(row);
    }
    return row;
  }

  private void addArguments(List<Object> all) {
    all.add(doomed.build().toArray());
    all.add(buckets.toArray());
    all.add(sortedRows.stream().map(row -> IndexedKeys.of(row.key)).toArray(byte[][]::new));
    all.add(wholeKeys());
    all.add(sortedRows.stream().mapToInt(Row::mode).toArray());
    all.add(sortedRows.stream().mapToLong(row -> row.expected).toArray());
    ranges.addArguments(all);
    all.add(needing.build().toArray());
    all.add(needed.stream().mapToInt(IntSupplier::getAsInt).toArray());
    all.add(writes.stream().mapToInt(write -> write.row.number).toArray());
    all.add(writes.stream().mapToInt(write -> write.transaction).toArray());
    all.add(writes.stream().mapToInt(write -> write.nextTransaction).toArray());
    all.add(writes.stream().mapToLong(write -> write.version.stamp()).toArray());
    all.add(writes.stream().map(write -> write.version.bytes()).toArray(byte[][]::new));
    logItems.addArguments(all);
    all.addAll(List.of(new int[0], 0L, new byte[0][])); // Only 0.1.0 makes its claims with these.
  }

  /** Empty if no key is long, since SQL reads null beyond an array's end. */
  private byte[] @Nullable [] wholeKeys() {
    return sortedRows.stream().noneMatch(row -> IndexedKeys.isLong(row.key))
        ? new byte[0][]
        : sortedRows.stream()
            .map(row -> IndexedKeys.isLong(row.key) ? row.key.encode() : null)
            .toArray(byte[][]::new);
  }

  /** Offers the last write of each key. If that one is refused, the feed misses those before it. */
  void offerWritesTo(ChangeFeed feed) {
    for (Row row : sortedRows) {
      if (row.lastWrite != null) {
        feed.offer(row.lastWrite.transaction, row.expected, row.lastWrite.version);
      }
    }
  }

  /**
   * Returns a new list of the arguments of {@link #sql}.
   *
   * @param alone whether the other nodes' batches are to wait for this one
   */
  List<Object> arguments(boolean alone) {
    var all = new ArrayList<Object>(List.of(alone));
    all.addAll(arguments);
    return all;
  }

  Outcome outcome(ResultSet answer) throws SQLException {
    var refused = new BitSet();
    Arrays.stream(Sql.ints(answer, "refused")).forEach(transaction -> refused.set(transaction - 1));
    var stale = new ArrayList<>(disputed);
    var blocked = new BitSet();
    int keysAndRanges = sortedRows.size() + ranges.size();
    for (int check : Sql.ints(answer, "stale")) {
      if (check <= sortedRows.size()) {
        stale.add(sortedRows.get(check - 1).key);
      } else if (check > keysAndRanges) {
        blocked.set(check - keysAndRanges - 1);
      }
    }
    int[] receivers = logItems.receivers(transaction -> !refused.get(transaction - 1));
    long first = answer.getLong("first_position");
    long before = answer.getLong("log_before");
    long after = Ints.contains(receivers, node) ? first + logItems.positions() - 1 : before;
    return new Outcome(refused, blocked, stale, first, before, after, receivers);
  }
}
