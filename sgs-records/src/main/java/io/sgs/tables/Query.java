package io.sgs.tables;

import static java.util.Objects.requireNonNull;

import io.sgs.records.Refusal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * A range of a table's key or of one of its indexes, from {@link Table#by}. It is immutable, so
 * each method that narrows it returns another. Only {@link #page} and {@link #first} need a
 * transaction.
 *
 * <p>Rows come in the order of the components, with null first, and then in the order of their
 * keys. A method that takes a value throws {@code IllegalArgumentException} if the value does not
 * fit its component's type, or if every component is fixed already.
 */
public final class Query<R extends Record> {
  private static final int MAX_PAGE_ROWS = 1000;

  private final Table<R> table;
  private final Columns columns;

  /** The text of each value that {@link #equalTo} has fixed. */
  private final List<String> fixed;

  // The range of what follows the fixed values in an entry. It includes low and excludes high.
  private final String low;
  private final String high;

  private final boolean descending;

  Query(Table<R> table, Columns columns) {
    this(table, columns, List.of(), "", Columns.END, false);
  }

  private Query(
      Table<R> table,
      Columns columns,
      List<String> fixed,
      String low,
      String high,
      boolean descending) {
    this.table = table;
    this.columns = columns;
    this.fixed = fixed;
    this.low = low;
    this.high = high;
    this.descending = descending;
  }

  /**
   * Fixes the leading components that are still open, one for each value.
   *
   * @throws IllegalStateException if the query has a bound already
   */
  public Query<R> equalTo(@Nullable Object @Nullable ... values) {
    if (!low.isEmpty() || !high.equals(Columns.END)) {
      throw new IllegalStateException("Call equalTo before atLeast, above, atMost and below.");
    }
    var more = new ArrayList<>(fixed);
    // Java passes a lone null as the array itself.
    for (Object value : values == null ? new Object[1] : values) {
      more.add(columns.encodeArgument(table.type, more.size(), value));
    }
    return new Query<>(table, columns, more, low, high, descending);
  }

  /** Keeps the rows whose first open component is this value or more. */
  public Query<R> atLeast(@Nullable Object value) {
    return within(encode(value), high);
  }

  /** Keeps the rows whose first open component is more than this value. */
  public Query<R> above(@Nullable Object value) {
    return within(encode(value) + Columns.END, high);
  }

  /** Keeps the rows whose first open component is this value or less. */
  public Query<R> atMost(@Nullable Object value) {
    return within(low, encode(value) + Columns.END);
  }

  /** Keeps the rows whose first open component is less than this value. */
  public Query<R> below(@Nullable Object value) {
    return within(low, encode(value));
  }

  /** Gives the same rows from the greatest to the least. */
  public Query<R> descending() {
    return new Query<>(table, columns, fixed, low, high, true);
  }

  /**
   * Returns the first row, or null if there is none.
   *
   * @throws Refusal {@code index_filling} if the index is not yet complete
   */
  public @Nullable R first() {
    Iterator<Map.Entry<String, StoredRow>> entries = entries();
    return entries.hasNext() ? RowCopy.of(entries.next().getValue().value, table.type) : null;
  }

  /**
   * Returns a page of rows. Over a run of pages, a row that stays unchanged comes exactly once,
   * however the others change.
   *
   * @param cursor null for the first page, and then {@link Page#next}. It may come from a client.
   * @param size the most rows to return, from 1 to 1,000
   * @throws Refusal {@code bad_cursor} if the cursor is not this query's, and {@code index_filling}
   *     if the index is not yet complete
   */
  public Page<R> page(@Nullable String cursor, int size) {
    if (size < 1 || size > MAX_PAGE_ROWS) {
      throw new IllegalArgumentException(
          "A page has 1 to %d rows, so not %d.".formatted(MAX_PAGE_ROWS, size));
    }
    Iterator<Map.Entry<String, StoredRow>> entries =
        (cursor == null ? this : after(Cursors.read(tag(), cursor))).entries();
    var rows = new ArrayList<R>();
    String last = null;
    while (rows.size() < size && entries.hasNext()) {
      Map.Entry<String, StoredRow> entry = entries.next();
      last = entry.getKey();
      rows.add(RowCopy.of(entry.getValue().value, table.type));
    }
    String next =
        entries.hasNext()
            ? Cursors.write(tag(), requireNonNull(last).substring(prefix().length()))
            : null;
    return new Page<>(List.copyOf(rows), next);
  }

  private Query<R> after(String place) {
    return descending ? within(low, place) : within(place + '\0', high);
  }

  /** A range only ever narrows, which is what keeps a forged cursor within the bounds. */
  private Query<R> within(String from, String to) {
    return new Query<>(
        table,
        columns,
        fixed,
        from.compareTo(low) > 0 ? from : low,
        to.compareTo(high) < 0 ? to : high,
        descending);
  }

  private Iterator<Map.Entry<String, StoredRow>> entries() {
    StoredTable stored = table.stored();
    NavigableMap<String, StoredRow> all =
        columns.equals(table.key) ? stored.rows() : stored.index(columns).completeEntries();
    String end = high.compareTo(low) < 0 ? low : high; // Bounds that cross leave an empty range.
    NavigableMap<String, StoredRow> range = all.subMap(prefix() + low, true, prefix() + end, false);
    return (descending ? range.descendingMap() : range).entrySet().iterator();
  }

  private String encode(@Nullable Object value) {
    return columns.encodeArgument(table.type, fixed.size(), value);
  }

  private String prefix() {
    return String.join("", fixed);
  }

  /** The bounds are left out, so that a bound such as the present time may move between pages. */
  private int tag() {
    return List.of(table.name, columns.names(), fixed, descending).hashCode();
  }
}
