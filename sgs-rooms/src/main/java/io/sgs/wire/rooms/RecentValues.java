package io.sgs.wire.rooms;

/**
 * The fields of some entities at each of the last {@link #DEPTH} ticks, as whole numbers.
 *
 * <p>A room's memory has left the processor's cache by its next tick. So one tick's values lie side
 * by side, where the processor fetches them ahead, and nothing is allocated for the collector to
 * copy.
 */
public final class RecentValues {
  /** This holds over half a second at the highest rate. */
  static final int DEPTH = 32;

  long[] values = {};
  private final int fieldsPerRow;
  private int valuesPerTick;

  /** Each entity has a row, with room for the kind that has the most fields. */
  public RecentValues(int fieldsPerRow) {
    this.fieldsPerRow = fieldsPerRow;
  }

  void ensureRow(int row) {
    int needed = (row + 1) * fieldsPerRow;
    if (needed > valuesPerTick) {
      int grownPerTick = needed + needed / 4;
      long[] grown = new long[DEPTH * grownPerTick];
      for (int i = 0; i < DEPTH; i++) {
        System.arraycopy(values, i * valuesPerTick, grown, i * grownPerTick, valuesPerTick);
      }
      values = grown;
      valuesPerTick = grownPerTick;
    }
  }

  /** Where a row's values at a tick begin. */
  int startOf(int row, long tick) {
    return (int) (tick & (DEPTH - 1)) * valuesPerTick + row * fieldsPerRow;
  }
}
