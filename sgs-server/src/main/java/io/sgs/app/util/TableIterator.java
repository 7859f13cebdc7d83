package io.sgs.app.util;

import static java.util.Objects.requireNonNull;

import io.sgs.app.util.Table.Row;
import java.io.Serializable;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Walks a map by bookmark, so that no change to the map can put it off its way. */
final class TableIterator<T> implements Iterator<T>, Serializable {
  private static final long serialVersionUID = 1;

  enum Yield {
    KEYS,
    VALUES,
    ENTRIES
  }

  private final Table table;
  private final Yield yields;
  private @Nullable Object last;
  private boolean removable;

  TableIterator(Table table, Yield yields) {
    this.table = table;
    this.yields = yields;
  }

  @Override
  public boolean hasNext() {
    return table.after(last) != null;
  }

  @Override
  @SuppressWarnings("unchecked")
  public T next() {
    Row row = table.after(last);
    if (row == null) {
      throw new NoSuchElementException();
    }
    // Advance first: the element may be a managed object that has been removed.
    last = row.bookmark();
    removable = true;
    return switch (yields) {
      case KEYS -> Slots.element(row.keySlot());
      case VALUES -> Slots.element(row.valueSlot());
      case ENTRIES -> (T) new TableEntry<>(table, row);
    };
  }

  @Override
  public void remove() {
    if (!removable) {
      throw new IllegalStateException("Call next() before each remove().");
    }
    Row row = table.at(requireNonNull(last));
    removable = false;
    if (row != null) {
      row.remove();
    }
  }
}
