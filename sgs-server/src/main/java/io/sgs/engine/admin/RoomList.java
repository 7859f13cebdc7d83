package io.sgs.engine.admin;

import java.util.List;

/** The rooms that run on this server, as an operator sees them. */
public interface RoomList {
  /**
   * One room, over about the last second.
   *
   * @param tickMicros what a tick took on average, with its packets' encoding. The first tick after
   *     a room is loaded does one-time work and is not counted, so this is 0 for the first second.
   * @param latenessMicros the longest that a tick started after it was due
   * @param rewinds how often the room has gone back to a checkpoint
   */
  record Row(
      long id,
      String type,
      int seats,
      int entities,
      int ticksPerSecond,
      long tickMicros,
      long latenessMicros,
      long bytesPerSecond,
      long checkpointAgeMillis,
      long rewinds) {}

  /**
   * How often the game has been refused a room or a seat for lack of capacity. The load harness
   * asks, because a game may catch the exception and log nothing.
   *
   * @param lastWasOfSeat whether the latest refusal was of a seat, and not of a room
   * @param lastReason what the game was told at the latest refusal
   */
  record Refusals(long count, boolean lastWasOfSeat, String lastReason) {
    public static final Refusals NONE = new Refusals(0, false, "");
  }

  /** It does not block, and any thread may call it. */
  List<Row> rows();

  default Refusals refusals() {
    return Refusals.NONE;
  }
}
