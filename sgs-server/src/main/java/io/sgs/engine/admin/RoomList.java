package io.sgs.engine.admin;

import java.util.List;

/** The rooms that run on this server, as an operator sees them. */
public interface RoomList {
  /**
   * One room, over about the last second.
   *
   * @param tickMicros what a tick took on average, with its packets' encoding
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

  /** It does not block, and any thread may call it. */
  List<Row> rows();

  /**
   * Why the game was last refused a room or a seat for lack of capacity since the previous call, or
   * "". The load harness asks, because a game may catch the exception and log nothing.
   */
  default String takeRefusal() {
    return "";
  }
}
