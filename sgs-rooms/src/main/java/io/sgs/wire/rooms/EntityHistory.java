package io.sgs.wire.rooms;

import java.util.Arrays;

/**
 * The recent values of the entity at one index, which all clients' encoders share. Each change is a
 * <em>version</em>, and the last {@link #DEPTH} are kept in one array that later entities reuse. So
 * a tick allocates nothing that the collector would have to copy.
 */
public final class EntityHistory {
  /** Who is looking at an entity. Each audience is sent the fields of those before it too. */
  public static final int EVERYONE = 0;

  public static final int TEAM = 1;
  public static final int OWNER = 2;

  /** This holds over half a second at the highest rate. */
  static final int DEPTH = 32;

  /** With the largest numbers in all its other fields, an entity still fits one packet. */
  private static final int MAX_TEXT_BYTES = 700;

  private static final String[] NO_TEXTS = {};

  /**
   * How one kind of entity is sent.
   *
   * @param number its place in the schema
   * @param visible for each audience, the mask of the fields that it is sent
   * @param textFields the mask of the fields that are text
   */
  @SuppressWarnings("ArrayRecordComponent") // The masks are never compared or changed.
  public record Layout(int number, int fieldCount, int[] visible, int textFields) {}

  final int index;
  int id = -1;
  int jumps;
  int version;
  private Layout layout;
  private int firstVersion;
  private long jumpedTick;

  /** A row for each version: its tick, and then its fields. */
  private long[] rows = {};

  /** Only the latest text is kept. Its place in a row counts its changes, and is 0 for none. */
  private String[] texts = NO_TEXTS;

  // These are the last versions in which each audience saw a change.
  private int changedForEveryone;
  private int changedForTeam;
  private int changedForOwner;

  public EntityHistory(int index, Layout layout) {
    this.index = index;
    this.layout = layout;
  }

  public int id() {
    return id;
  }

  /** Forgets the entity that had this index, and begins another. */
  public void reset(int newId, Layout newLayout) {
    id = newId;
    layout = newLayout;
    jumps = 0;
    firstVersion = version + 1;
    if (rows.length < DEPTH * width()) {
      rows = new long[DEPTH * width()];
    }
    texts = layout.textFields == 0 ? NO_TEXTS : new String[layout.fieldCount];
    Arrays.fill(texts, "");
  }

  /** Returns the number that stands for a text in {@link #record}. */
  public long numberOf(int field, String text) {
    if (text.equals(texts[field])) {
      return text.isEmpty() ? 0 : valueAt(version, field);
    }
    texts[field] = text;
    return text.isEmpty() ? 0 : version + 1L;
  }

  /** Notes the entity's values at the end of a tick. */
  public void record(long tick, long[] values) {
    int changed = 0;
    int row = rowOf(version) + 1;
    for (int i = 0; i < layout.fieldCount; i++) {
      changed |= rows[row + i] == values[i] ? 0 : 1 << i;
    }
    if (changed == 0 && version >= firstVersion) {
      return;
    }
    row = rowOf(++version);
    rows[row] = tick;
    System.arraycopy(values, 0, rows, row + 1, layout.fieldCount);
    changedForOwner = version;
    changedForTeam = (changed & layout.visible[TEAM]) == 0 ? changedForTeam : version;
    changedForEveryone = (changed & layout.visible[EVERYONE]) == 0 ? changedForEveryone : version;
  }

  /** Notes that the entity did not travel to where it is at the end of this tick. */
  public void jump(long tick) {
    jumps++;
    jumpedTick = tick;
  }

  /** Returns a field as a client showed it at {@code time}, in ticks and in steps. */
  public double interpolate(int field, double time) {
    long tick = (long) Math.floor(time);
    long before = valueAt(versionAt(tick), field);
    long after = tick + 1 == jumpedTick ? before : valueAt(versionAt(tick + 1), field);
    return before + (after - before) * (time - tick);
  }

  private int versionAt(long tick) {
    int found = version;
    while (has(found - 1) && rows[rowOf(found)] > tick) {
      found--;
    }
    return found;
  }

  boolean has(int earlier) {
    return earlier >= firstVersion && version - earlier < DEPTH;
  }

  boolean hasChangedSince(int earlier, int audience) {
    int changed =
        audience == EVERYONE
            ? changedForEveryone
            : audience == TEAM ? changedForTeam : changedForOwner;
    return changed > earlier;
  }

  int kind() {
    return layout.number;
  }

  /** Writes a mask plus {@code bias}, and the fields that differ from a version, or from zero. */
  void writeChanges(PacketWriter out, int audience, int baseline, int bias) {
    int now = rowOf(version) + 1;
    int then = has(baseline) ? rowOf(baseline) + 1 : -1;
    int mask = 0;
    for (int i = 0; i < layout.fieldCount; i++) {
      mask |= rows[now + i] == (then < 0 ? 0 : rows[then + i]) ? 0 : 1 << i;
    }
    mask &= layout.visible[audience];
    out.writeUnsigned((long) mask + bias);
    for (; mask != 0; mask &= mask - 1) {
      int i = Integer.numberOfTrailingZeros(mask);
      if ((layout.textFields & (1 << i)) != 0) {
        out.writeText(texts[i], MAX_TEXT_BYTES / Integer.bitCount(layout.textFields));
      } else {
        out.writeSigned(rows[now + i] - (then < 0 ? 0 : rows[then + i]));
      }
    }
  }

  private long valueAt(int someVersion, int field) {
    return rows[rowOf(someVersion) + 1 + field];
  }

  private int rowOf(int someVersion) {
    return (someVersion & (DEPTH - 1)) * width();
  }

  private int width() {
    return 1 + layout.fieldCount;
  }
}
