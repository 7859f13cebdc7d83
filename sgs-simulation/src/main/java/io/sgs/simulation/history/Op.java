package io.sgs.simulation.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that game code did, with the answer that it got. A null value is an unbound name. */
public sealed interface Op {
  record Read(String name, @Nullable String value) implements Op {}

  record Write(String name, @Nullable String value) implements Op {}

  record NextName(@Nullable String after, @Nullable String found) implements Op {}

  /** It added up something that every transaction leaves at {@code constant}. */
  record Total(String of, long found, long constant) implements Op {}

  /** The due time is on the wall clock, or else on that of {@link Attempt#millis}. */
  record Schedule(long task, boolean byWallClock, long dueMillis, long periodMillis)
      implements Op {}

  record Cancel(long task, boolean wasScheduled) implements Op {}

  record Submit(long job, String key) implements Op {}

  /** Connection 0 means that the player was not online. */
  record FindPlayer(String player, int connection) implements Op {}

  record Send(int connection, String text, boolean reliable) implements Op {}

  record Kick(int connection, @Nullable String reason) implements Op {}

  /** It refused the login that it ran for. */
  record Refuse() implements Op {}

  record Join(String channel, int connection) implements Op {}

  record Leave(String channel, int connection) implements Op {}

  /** It emptied the channel, or removed it. */
  record LeaveAll(String channel) implements Op {}

  record Members(String channel, List<Integer> sortedConnections) implements Op {}

  /** Sender 0 is the server. */
  record Broadcast(String channel, int sender, String text, boolean reliable) implements Op {}

  /** It changed a key of a mirrored map. A null text is an absent key. */
  record Put(String kind, String map, String key, @Nullable String text, @Nullable String previous)
      implements Op {}

  record DeleteMap(String kind, String map) implements Op {}

  record Subscribe(String kind, String map, int connection, boolean subscribed) implements Op {}

  record OpenRoom(long room) implements Op {}

  record CloseRoom(long room) implements Op {}

  record Seat(long room, String player) implements Op {}

  record Unseat(String player) implements Op {}

  /** The message may be the details of a seat. */
  record SendToRoom(long room, long message) implements Op {}

  /** What a room's listener was given. */
  record HearOfEnd(long room, boolean failed, List<Long> unhandled, List<Long> failedTasks)
      implements Op {}

  /** It threw an exception that is not retried. */
  record Fail() implements Op {}
}
