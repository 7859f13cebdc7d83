package io.sgs.engine.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Transaction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * One of the two durable queues between a room and the world. Each item is an object of its own,
 * bound to a name that ends in the item's number. Stored.
 */
final class StoredQueue implements Serializable {
  static final int MAX_ITEMS = 10_000;
  static final int MAX_BYTES = 8 << 20;

  private static final long serialVersionUID = 1;

  private final String prefix;
  private long first;
  private long next;
  private long bytes;

  StoredQueue(String prefix) {
    this.prefix = prefix;
  }

  long first() {
    return first;
  }

  int size() {
    return (int) (next - first);
  }

  boolean hasRoomFor(int items, long moreBytes) {
    return size() + items <= MAX_ITEMS && bytes + moreBytes <= MAX_BYTES;
  }

  /** Takes a serialized object, and returns its number. */
  long add(Transaction txn, byte[] item) {
    long id = txn.newId();
    txn.attempt().write(Key.of(Space.OBJECT, id), item);
    RoomNames.set(txn, prefix + next, id);
    bytes += item.length;
    return next++;
  }

  /** The id of the oldest item's object. */
  long firstId(Transaction txn) {
    return keyOf(txn, first).number();
  }

  byte[] peek(Transaction txn) {
    return requireNonNull(txn.attempt().read(keyOf(txn, first)));
  }

  List<byte[]> all(Transaction txn) {
    var items = new ArrayList<byte[]>();
    for (long number = first; number < next; number++) {
      items.add(requireNonNull(txn.attempt().read(keyOf(txn, number))));
    }
    return items;
  }

  byte[] remove(Transaction txn) {
    byte[] item = peek(txn);
    txn.attempt().write(keyOf(txn, first), null);
    RoomNames.remove(txn, prefix + first++);
    bytes -= item.length;
    return item;
  }

  private Key keyOf(Transaction txn, long number) {
    return Key.of(Space.OBJECT, RoomNames.get(txn, prefix + number));
  }
}
