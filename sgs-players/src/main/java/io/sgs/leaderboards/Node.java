package io.sgs.leaderboards;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import java.io.Serializable;
import java.util.function.ObjLongConsumer;

/** A stored node of a {@link RankTree}: a row of slots, sorted by their (key, serial) positions. */
abstract sealed class Node implements ManagedObject, Serializable permits Branch, Leaf {
  private static final long serialVersionUID = 1;

  /** Each slot's key and then its serial. One array is the cheapest to load and to compare. */
  long[] positions;

  Node(long[] positions) {
    this.positions = positions;
  }

  /** The most slots that a node has between operations. */
  abstract int capacity();

  /** How many players are in or under this node. */
  abstract int players();

  /** Shows up to {@code count} players and their keys in order, after skipping {@code skip}. */
  abstract void visit(int skip, int count, ObjLongConsumer<String> visitor);

  /** Moves the slots from {@code slot} on into a new node. */
  abstract Node splitOff(int slot);

  /** Copies in the slots of the next node of the same height. */
  abstract void absorb(Node next);

  /** Removes this node, but not its children. */
  void delete() {
    AppContext.getDataManager().removeObject(this);
  }

  final int width() {
    return positions.length / 2;
  }

  final boolean isOverfull() {
    return width() > capacity();
  }

  final boolean isUnderfull() {
    return width() < capacity() / 4;
  }

  final long key(int slot) {
    return positions[2 * slot];
  }

  final long serial(int slot) {
    return positions[2 * slot + 1];
  }

  /** The least serial that puts {@code key} behind this slot. */
  final long serialAfter(int slot, long key) {
    return key(slot) == key ? serial(slot) + 1 : 0;
  }

  /** The last slot at or before a position, or -1. */
  final int floor(long key, long serial) {
    int low = 0;
    int high = width();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (key(middle) < key || (key(middle) == key && serial(middle) <= serial)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
