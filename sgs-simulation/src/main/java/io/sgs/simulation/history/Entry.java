package io.sgs.simulation.history;

import org.jspecify.annotations.Nullable;

/** One thing that happened. Connections are numbered from 1, across all boots. */
public sealed interface Entry {
  /** The first entry, with the settings that the rules depend on. */
  record Began(boolean newcomerReplaces) implements Entry {}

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
  record Sent(int connection, int number, @Nullable String channel) implements Entry {}

  record AskedToLogOut(int connection) implements Entry {}

  record Received(int connection, Frame frame) implements Entry {}

  /** The client closed its connection, or found it closed. */
  record Closed(int connection) implements Entry {}

  record Booting() implements Entry {}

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
