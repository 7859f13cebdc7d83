package io.sgs.tables;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.records.Api;
import io.sgs.records.Feature;
import io.sgs.records.Refusal;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A stored table of records, with indexes that change in the same transaction as their rows.
 *
 * <pre>{@code
 * static final Table<Listing> LISTINGS =
 *     Table.of("listings", Listing.class, "id").index("item", "price").index("seller");
 * }</pre>
 *
 * <p>This object is an immutable declaration, and is not stored. Keep it in a constant, and pass it
 * to {@link Api#include}; a game on the core API calls {@link #booted} instead. Read and write its
 * rows inside transactions.
 *
 * <p>A key or an index has 1 to 4 components. Each is a boolean, a primitive number or its box, a
 * {@code String}, an enum, a {@code UUID} or an {@code Instant}. A declaration that cannot work
 * throws {@code IllegalArgumentException}.
 */
public final class Table<R extends Record> implements Feature {
  private static final Pattern NAME = Pattern.compile("[\\w.-]{1,64}");
  private static final int MAX_INDEXES = 8;

  /** The greatest integer that JavaScript holds exactly. All of its 53 bits are set. */
  private static final long MAX_ID = (1L << 53) - 1;

  /**
   * An odd number near 2^53 over the golden ratio. Multiplying by it maps different ids to
   * different ids, and consecutive ones far apart. A change to it would repeat ids that are in use.
   */
  private static final long ID_SPREAD = 0x13C6EF372FE94FL;

  final String name;
  final Class<R> type;
  final Columns key;

  /** Says of each declared index whether it is unique. It never changes. */
  final Map<Columns, Boolean> indexes;

  private Table(String name, Class<R> type, Columns key, Map<Columns, Boolean> indexes) {
    this.name = name;
    this.type = type;
    this.key = key;
    this.indexes = indexes;
  }

  /**
   * Declares a table with no indexes.
   *
   * @param name what it is stored under: up to 64 ASCII letters, digits, and {@code _ . -}
   * @param key the components that tell one row from another. A later build cannot change them.
   */
  public static <R extends Record & Serializable> Table<R> of(
      String name, Class<R> type, String... key) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "'%s' cannot name a table. Use up to 64 ASCII letters, digits, and _ . -"
              .formatted(name));
    }
    return new Table<>(name, type, Columns.of(type, key), Map.of());
  }

  /** Returns this table with one more index, of at most 8. */
  public Table<R> index(String... components) {
    return withIndex(Columns.of(type, components), false);
  }

  /**
   * As {@link #index}, but {@link #put} refuses to give two rows the same values in it. Rows with a
   * null in one of the components are exempt.
   */
  public Table<R> uniqueIndex(String... components) {
    return withIndex(Columns.of(type, components), true);
  }

  private Table<R> withIndex(Columns columns, boolean unique) {
    var more = new LinkedHashMap<>(indexes);
    if (columns.equals(key) || more.put(columns, unique) != null) {
      throw new IllegalArgumentException(
          "The table %s has a key or an index of %s already. Remove this one."
              .formatted(name, columns.names()));
    }
    if (more.size() > MAX_INDEXES) {
      throw new IllegalArgumentException(
          "The table %s has over %d indexes. Remove one.".formatted(name, MAX_INDEXES));
    }
    return new Table<>(name, type, key, more);
  }

  /**
   * Creates the table if it is new, starts to fill new indexes, and retires those that are no
   * longer declared. A game on the core API calls it from {@code started}. Any game calls it before
   * it uses the table in {@code initialize} or a migration. A second call does no harm.
   *
   * @throws IllegalStateException if the stored table has another key or another class of row
   */
  @Override
  public void booted() {
    LocalTables.get().add(this);
    StoredTable.boot(this);
  }

  /**
   * Returns the row with this key, or null.
   *
   * @throws IllegalArgumentException unless there is one fitting value for each of its components
   */
  public @Nullable R get(Object... key) {
    StoredRow row = stored().rows().get(encodeKey(key));
    return row == null ? null : copy(row.value);
  }

  /**
   * Stores a copy of a row in place of any with the same key, and returns that one or null. If it
   * throws one of the following, no row has changed.
   *
   * @throws Refusal {@code duplicate} if a unique index has another row with the same values, and
   *     {@code index_filling} if that index is not yet complete enough to tell
   * @throws IllegalArgumentException if the key has a null, an indexed string is over 256
   *     characters, or the row holds something that cannot be copied
   */
  public @Nullable R put(R row) {
    R value = RowCopy.of(requireNonNull(row, "row"), type);
    if (key.hasNullIn(value)) {
      throw new IllegalArgumentException(
          "A row of %s has a null in its key %s. Give it a value.".formatted(name, key.names()));
    }
    key.checkLengths(value, null);
    return copy(stored().put(value, this));
  }

  /** Removes the row with this key, as {@link #get} finds it, and returns that row or null. */
  public @Nullable R remove(Object... key) {
    return copy(stored().remove(encodeKey(key)));
  }

  /**
   * Returns a number from 1 to 2^53 - 1 that no other committed transaction or call has had. It
   * conflicts with no other transaction. Ids come in no order, so that new rows are not neighbours;
   * they can be guessed, so do not use one as a secret.
   */
  public long newId() {
    DataManager data = AppContext.getDataManager();
    // Object ids are never used twice, and each node hands them out with no transaction.
    var token = new ManagedSerializable<>(name);
    long objectId = data.getObjectId(token).longValueExact();
    data.removeObject(token);
    return (objectId * ID_SPREAD) & MAX_ID;
  }

  /**
   * Returns all rows in the order of the key or the index that has exactly these components.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Query<R> by(String... components) {
    List<String> names = List.of(components);
    if (key.names().equals(names)) {
      return new Query<>(this, key);
    }
    for (Columns columns : indexes.keySet()) {
      if (columns.names().equals(names)) {
        return new Query<>(this, columns);
      }
    }
    throw new IllegalArgumentException(
        "The table %s has no index of %s. Declare one, or use its key %s or one of its indexes %s."
            .formatted(
                name, names, key.names(), indexes.keySet().stream().map(Columns::names).toList()));
  }

  StoredTable stored() {
    if (!LocalTables.get().has(this)) {
      throw new IllegalStateException(
          "The table %s has not been booted. Pass it to api.include in declare(), or on the core API call its booted() in started(). To use it in initialize or a migration, call its booted() there first."
              .formatted(name));
    }
    return StoredTable.named(name);
  }

  private String encodeKey(Object... values) {
    if (requireNonNull(values, "key").length != key.names().size()) {
      throw new IllegalArgumentException(
          "The key of %s is %s. Give one value for each, and not %d."
              .formatted(name, key.names(), values.length));
    }
    var text = new StringBuilder();
    for (int i = 0; i < values.length; i++) {
      text.append(key.encodeArgument(type, i, values[i]));
    }
    return text.toString();
  }

  private @Nullable R copy(@Nullable Record row) {
    return row == null ? null : RowCopy.of(row, type);
  }
}
