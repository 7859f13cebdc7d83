package io.sgs.wire.rooms;

import java.util.Arrays;

/** The recent past of the entity at one index, which all clients' encoders share. */
public final class EntityHistory {
  /** Who is looking at an entity. Each audience is sent the fields of those before it too. */
  public static final int EVERYONE = 0;

  public static final int TEAM = 1;
  public static final int OWNER = 2;

  /** With the largest numbers in all its other fields, an entity still fits one packet. */
  private static final int MAX_TEXT_BYTES = 700;

  private static final long NOT_YET = Long.MAX_VALUE;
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
  int id;
  int jumps;
  private final RecentValues recent;
  private final int row;
  private Layout layout;
  private long firstTick = NOT_YET;
  private long lastTick;
  private long jumpedTick;

  /** Only the latest text is kept. Its number changes whenever it does, and is 0 for none. */
  private String[] texts = NO_TEXTS;

  // These are the last ticks in which each audience saw a change.
  private long changedForEveryone;
  private long changedForTeam;
  private long changedForOwner;

  /** The history of an entity that has its values to itself, as a room's or a seat's own do. */
  public EntityHistory(int id, Layout layout) {
    this(id, layout, new RecentValues(layout.fieldCount), 0);
  }

  /** The history of one of a room's entities, and of those that later take its index. */
  public EntityHistory(int id, Layout layout, RecentValues shared) {
    this(id, layout, shared, Packets.indexOf(id));
  }

  private EntityHistory(int id, Layout layout, RecentValues recent, int row) {
    this.index = Packets.indexOf(id);
    this.recent = recent;
    this.row = row;
    this.layout = layout;
    recent.ensureRow(row);
    reset(id, layout);
  }

  public int id() {
    return id;
  }

  /** Forgets the entity that had this index, and begins another. */
  public void reset(int newId, Layout newLayout) {
    id = newId;
    layout = newLayout;
    jumps = 0;
    firstTick = NOT_YET;
    texts = layout.textFields == 0 ? NO_TEXTS : new String[layout.fieldCount];
    Arrays.fill(texts, "");
  }

  /** Returns the number that stands for a text in the next {@link #record}. */
  public long numberOf(int field, String text) {
    if (text.equals(texts[field])) {
      return text.isEmpty() ? 0 : valueAt(lastTick, field);
    }
    texts[field] = text;
    return text.isEmpty() ? 0 : lastTick + 1;
  }

  /**
   * Notes the entity's values at the end of a tick. Call it for every tick of the entity's life.
   */
  public void record(long tick, long[] values) {
    long[] all = recent.values;
    int before = recent.startOf(row, tick - 1);
    int now = recent.startOf(row, tick);
    int changed = 0;
    for (int i = 0; i < layout.fieldCount; i++) {
      changed |= all[before + i] == values[i] ? 0 : 1 << i;
      all[now + i] = values[i];
    }
    firstTick = Math.min(firstTick, tick);
    lastTick = tick;
    if (changed != 0) {
      changedForOwner = tick;
      changedForTeam = (changed & layout.visible[TEAM]) == 0 ? changedForTeam : tick;
      changedForEveryone = (changed & layout.visible[EVERYONE]) == 0 ? changedForEveryone : tick;
    }
  }

  /** Notes that the entity did not travel to where it is at the end of this tick. */
  public void jump(long tick) {
    jumps++;
    jumpedTick = tick;
  }

  /** Returns a field, in steps, as a client showed it at a time within the last half second. */
  public double interpolate(int field, double time) {
    long tick = (long) Math.floor(time);
    long before = valueAt(tick, field);
    long after = tick + 1 == jumpedTick ? before : valueAt(tick + 1, field);
    return before + (after - before) * (time - tick);
  }

  long lastTick() {
    return lastTick;
  }

  boolean has(long tick) {
    return tick >= firstTick && lastTick - tick < RecentValues.DEPTH;
  }

  boolean hasChangedSince(long tick, int audience) {
    long changed =
        audience == EVERYONE
            ? changedForEveryone
            : audience == TEAM ? changedForTeam : changedForOwner;
    return changed > tick;
  }

  int kind() {
    return layout.number;
  }

  /** Writes a mask plus {@code bias}, and the fields that differ from a tick's, or from zero. */
  void writeChanges(PacketWriter out, int audience, long baseline, int bias) {
    long[] all = recent.values;
    int now = recent.startOf(row, lastTick);
    int then = has(baseline) ? recent.startOf(row, baseline) : -1;
    int mask = 0;
    for (int i = 0; i < layout.fieldCount; i++) {
      mask |= all[now + i] == (then < 0 ? 0 : all[then + i]) ? 0 : 1 << i;
    }
    mask &= layout.visible[audience];
    out.writeUnsigned((long) mask + bias);
    for (; mask != 0; mask &= mask - 1) {
      int i = Integer.numberOfTrailingZeros(mask);
      if ((layout.textFields & (1 << i)) != 0) {
        out.writeText(texts[i], MAX_TEXT_BYTES / Integer.bitCount(layout.textFields));
      } else {
        out.writeSigned(all[now + i] - (then < 0 ? 0 : all[then + i]));
      }
    }
  }

  /** A tick outside the entity's life counts as its first or its last. */
  private long valueAt(long tick, int field) {
    return recent
        .values[recent.startOf(row, Math.min(lastTick, Math.max(firstTick, tick))) + field];
  }
}
