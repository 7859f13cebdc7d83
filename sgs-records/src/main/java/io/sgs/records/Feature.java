package io.sgs.records;

import io.sgs.app.ClientSession;

/**
 * A part of a game that brings its own requests and callbacks, such as a leaderboard or a
 * matchmaking queue. The game adds one with {@link Api#include}. Like a handler, it is shared by
 * all threads and is not stored, so it must hold no state.
 */
public interface Feature {
  /** As {@link RecordGame#declare}. It may include other features. */
  default void declare(Api api) {}

  /** Called before {@link RecordGame#booted}, in the same transaction. */
  default void booted() {}

  /** Called before {@link RecordGame#joined}, in the same transaction. */
  default void joined(ClientSession session) {}

  /** Called after {@link RecordGame#left}, in the same transaction. */
  default void left(String player) {}
}
