package io.sgs.rooms;

import static java.util.Objects.requireNonNull;

import io.sgs.wire.rooms.Packets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entities near a place, so that a seat costs what it sees and not what the room holds.
 * It is a hashed grid over x and y, filled again at each tick, and so needs no bounds. A small room
 * is quicker to search whole.
 */
final class Grid {
  private static final int MAX_SEARCHED_WHOLE = 128;

  private final Slots slots;
  private double cellsPerUnit; // It is 0 while the grid is not in use.

  // Each bucket is a chain of indexes that ends in 0. The last is for entities with no position.
  private int[] heads = {};
  private int[] links = {};

  /** The result of the last search. */
  int[] found = {};

  private int count;

  Grid(Slots slots) {
    this.slots = slots;
  }

  /** {@code cellSize} is the usual radius of a view, or 0 if no seat has a limited one. */
  void fill(double cellSize) {
    int end = slots.end();
    if (found.length < end) {
      found = new int[2 * end];
    }
    cellsPerUnit = end > MAX_SEARCHED_WHOLE && cellSize > 0 ? 1 / cellSize : 0;
    if (cellsPerUnit == 0) {
      return;
    } else if (links.length < end) {
      links = new int[2 * Integer.highestOneBit(end)];
      heads = new int[links.length + 1];
    }
    Arrays.fill(heads, 0);
    for (int index = Packets.FIRST_ENTITY; index < end; index++) {
      Slot slot = slots.at(index);
      if (slot != null) {
        int bucket = slot.placed ? bucketOf(cellOf(slot.x), cellOf(slot.y)) : links.length;
        links[index] = heads[bucket];
        heads[bucket] = index;
      }
    }
  }

  /** Puts the indexes within a seat's view into {@link #found}, in order, and returns how many. */
  int search(Seat seat) {
    count = 0;
    double cellsAcross = 2 * seat.radius * cellsPerUnit + 2;
    if (cellsPerUnit == 0 || cellsAcross * cellsAcross > slots.end()) {
      for (int index = Packets.FIRST_ENTITY; index < slots.end(); index++) {
        addIfInView(seat, slots.at(index), index);
      }
      return count;
    }
    for (long column = cellOf(seat.x - seat.radius);
        column <= cellOf(seat.x + seat.radius);
        column++) {
      for (long row = cellOf(seat.y - seat.radius); row <= cellOf(seat.y + seat.radius); row++) {
        searchCell(seat, column, row);
      }
    }
    for (int index = heads[links.length]; index != 0; index = links[index]) {
      found[count++] = index;
    }
    Arrays.sort(found, 0, count);
    return count;
  }

  /** Cells can share a bucket, and each must give only its own entities. */
  private void searchCell(Seat seat, long column, long row) {
    for (int index = heads[bucketOf(column, row)]; index != 0; index = links[index]) {
      Slot slot = requireNonNull(slots.at(index));
      if (cellOf(slot.x) == column && cellOf(slot.y) == row) {
        addIfInView(seat, slot, index);
      }
    }
  }

  private void addIfInView(Seat seat, @Nullable Slot slot, int index) {
    if (slot != null && squaredDistance(seat, slot) <= seat.radius * seat.radius) {
      found[count++] = index;
    }
  }

  static double squaredDistance(Seat seat, Slot slot) {
    double dx = slot.x - seat.x;
    double dy = slot.y - seat.y;
    double dz = slot.z - seat.z;
    return slot.placed ? dx * dx + dy * dy + dz * dz : 0;
  }

  /** The cast to int puts all that is very far away into the outermost cells. */
  private long cellOf(double coordinate) {
    return (int) Math.floor(coordinate * cellsPerUnit);
  }

  private int bucketOf(long column, long row) {
    return (int) ((column * 0x9E3779B97F4A7C15L + row * 0xC2B2AE3D27D4EB4FL) >>> 40)
        & (links.length - 1);
  }
}
