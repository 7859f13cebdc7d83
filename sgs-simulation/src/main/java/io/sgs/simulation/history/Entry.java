package io.sgs.simulation.history;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened. Connections are numbered from 1, across all boots. A session goes by the
 * number of the connection on which it logged in.
 */
public sealed interface Entry {
  /** The first entry, with the settings that the rules depend on. */
  record Began(boolean clustered, boolean newcomerReplaces) implements Entry {}

  record ResumeLimits(long graceMillis, long backlogBytes, long budgetBytes) implements Entry {}

  /**
   * No process runs between these times, which like all others are on the clock of {@link
   * Attempt#millis}.
   */
  record Down(long fromMillis, long untilMillis) implements Entry {}

  /** Game code began to run. The attempt may come to nothing. */
  record Attempted(Attempt attempt) implements Entry {}

  /** The attempt's writes reached the disk; or it had none, and was released. */
  record Committed(Attempt attempt) implements Entry {
    @Override
    public String toString() {
      return "Committed #" + attempt.id();
    }
  }

  /** A session's removal reached the disk, in a transaction that ran no game code. */
  record Swept(int connection) implements Entry {}

  /** A job did its outside work, or failed to. */
  record JobCalled(long job, String key, boolean returned) implements Entry {}

  record Opened(int connection, String player) implements Entry {}

  /** A client wrote a message, to a channel or (null) to its listener. */
  record Sent(int connection, int number, @Nullable String channel, boolean reliable, long millis)
      implements Entry {}

  /** The login just opened asks for a resumable session. */
  record OptedIn(int connection, long millis) implements Entry {}

  record AskedToResume(int connection, int newConnection, long millis) implements Entry {}

  /** A client was told that the message of this number is handled. */
  record Confirmed(int connection, int number) implements Entry {}

  /** A client was told its position. */
  record Reached(int connection, long position) implements Entry {}

  /** A client sent its latest position back. */
  record Acknowledged(int connection) implements Entry {}

  /** A client was told that its resumable session is over. */
  record Dismissed(int connection, long millis) implements Entry {}

  /** The message of this number is a typed request. */
  record Asked(int connection, int number) implements Entry {}

  record Answered(int connection, int number, boolean succeeded) implements Entry {}

  /** A client's mirrors have changed. Those that show nothing are left out. */
  record Mirrored(int connection, Map<String, View> views) implements Entry {}

  record AskedToLogOut(int connection) implements Entry {}

  record Received(int connection, Frame frame) implements Entry {}

  /** The client closed its connection or found it closed, and will not resume. */
  record Closed(int connection) implements Entry {}

  /** A room began a tick. */
  record Ticked(RoomTick tick) implements Entry {}

  /** A tick threw, or a checkpoint was made to fail for good. */
  record RoomFailed(long room) implements Entry {}

  /** A client sent the hello of rooms. */
  record Greeted(int connection) implements Entry {}

  record Welcomed(int connection, long room, long rewinds) implements Entry {}

  /** A client was told that it has no seat. */
  record Unwelcomed(int connection) implements Entry {}

  /**
   * A client took a packet of a room's state.
   *
   * @param shown all its entities if the packet was complete, or else those that the packet gave
   */
  record Decoded(int connection, long run, long tick, boolean complete, Map<Integer, String> shown)
      implements Entry {}

  /** A client took one tick's events. */
  record Heard(int connection, long run, long tick, List<Long> events) implements Entry {}

  /** Faults have stopped, and rooms and their clients have had ample time to catch up. */
  record RoomsSettled() implements Entry {}

  /** The server finished its work within the shutdown time-out. */
  record StoppedCleanly() implements Entry {}

  record Booting() implements Entry {}

  record Reloading(boolean mustSucceed) implements Entry {}

  record Reloaded() implements Entry {}

  /** The old build serves on. A reload that the end of its process overtakes has no last entry. */
  record ReloadRefused(String why) implements Entry {}

  /** No fault comes after this, and no new task. */
  record Calmed() implements Entry {}

  /** The server has had ample time to finish all that it was asked. */
  record Settled() implements Entry {}

  /** What remains, of things that should all be gone once every player has left. */
  record Remaining(String what, long count) implements Entry {}

  /** The server threw, or gave up on game code, and no fault accounts for it. */
  record Broke(String what, Throwable cause) implements Entry {}

  /** For whoever reads a trace. */
  record Note(String text) implements Entry {}
}
