package io.sgs.engine.rooms;

import io.sgs.engine.admin.RoomList;
import java.util.concurrent.TimeUnit;

/** Measures one run, a second at a time. The thread that has the run writes, and any may read. */
final class RunStatistics {
  static final double UNMEASURED = -1;

  /** The event loop spends about this much on a packet and on the input that answers it. */
  private static final long NANOS_PER_PACKET = 15_000;

  private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Until then a room is still loading classes, and seating its players. */
  private static final int SECONDS_BEFORE_TRUSTED = 2;

  private final long id;
  private final long rewinds;

  // These count the current second.
  private long beganNanos;
  private int ticks;
  private long busyNanos;
  private long worstLatenessNanos;
  private int packets;
  private long bytes;
  private long seconds;

  private volatile RoomList.Row lastSecond;
  private volatile double cores = UNMEASURED;
  private volatile long savedNanos; // Effects write it.

  RunStatistics(long id, long rewinds, long nowNanos) {
    this.id = id;
    this.rewinds = rewinds;
    this.beganNanos = nowNanos;
    this.savedNanos = nowNanos;
    this.lastSecond = new RoomList.Row(id, "", 0, 0, 0, 0, 0, 0, 0, rewinds);
  }

  void sent(int packetBytes) {
    packets++;
    bytes += packetBytes;
  }

  void saved(long nowNanos) {
    savedNanos = nowNanos;
  }

  void ticked(RoomState.Running room, long startNanos, long endNanos, long latenessNanos) {
    ticks++;
    busyNanos += endNanos - startNanos;
    worstLatenessNanos = Math.max(worstLatenessNanos, latenessNanos);
    long spanNanos = Math.max(1, endNanos - beganNanos);
    // The first tick is reported at once, so that the room is listed, but its time is left out.
    boolean isFirst = seconds == 0;
    if (spanNanos < SECOND_NANOS && !isFirst) {
      return;
    }
    lastSecond =
        new RoomList.Row(
            id,
            room.typeName(),
            room.seatCount(),
            room.entityCount(),
            room.ticksPerSecond(),
            isFirst ? 0 : busyNanos / ticks / 1000,
            worstLatenessNanos / 1000,
            bytes * SECOND_NANOS / Math.max(spanNanos, SECOND_NANOS),
            0,
            rewinds);
    if (++seconds > SECONDS_BEFORE_TRUSTED) {
      cores = (double) (busyNanos + packets * NANOS_PER_PACKET) / spanNanos;
    }
    beganNanos = endNanos;
    ticks = packets = 0;
    busyNanos = worstLatenessNanos = bytes = 0;
  }

  /** How much of a core the room takes, or {@link #UNMEASURED}. */
  double cores() {
    return cores;
  }

  RoomList.Row row(long nowNanos) {
    RoomList.Row row = lastSecond;
    return new RoomList.Row(
        id,
        row.type(),
        row.seats(),
        row.entities(),
        row.ticksPerSecond(),
        row.tickMicros(),
        row.latenessMicros(),
        row.bytesPerSecond(),
        Math.max(0, nowNanos - savedNanos) / 1_000_000,
        rewinds);
  }
}
