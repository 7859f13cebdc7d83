package io.sgs.bot;

import io.sgs.client.RoomTransport;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/**
 * A {@link Bot}'s connection to the server. Call it only from the bot's own callbacks and timers.
 * Messages are copied from position to limit, and the position is left alone.
 */
public interface Player {
  /** This client's number, from 0, unique across all drones. */
  int number();

  /** A random source for use in this bot's callbacks and timers. */
  RandomGenerator random();

  /** Sends a message that needs no answer. */
  void send(ByteBuffer message);

  /** Sends a message on a channel that the server has joined this player to. */
  void sendOn(String channel, ByteBuffer message);

  /**
   * Sends a message and times its answer: the next session or channel message that {@code isAnswer}
   * accepts. A missing answer, or one that overtakes an earlier request's, fails the run. Called
   * from a timer, the request is timed from when the timer was due.
   */
  default void request(ByteBuffer message, Predicate<ByteBuffer> isAnswer) {
    request(message, isAnswer, answer -> {});
  }

  /** As {@link #request(ByteBuffer, Predicate)}, then passes the answer to {@code then}. */
  void request(ByteBuffer message, Predicate<ByteBuffer> isAnswer, Consumer<ByteBuffer> then);

  /**
   * Runs an action at a fixed rate until the load ends, starting at a random point in the first
   * period. The rate holds however slowly the server answers.
   */
  void every(Duration period, Runnable action);

  /** Runs an action once, unless the load has ended by then. */
  void after(Duration delay, Runnable action);

  /** Carries the packets of rooms on this connection, for a {@code RoomClient}. */
  default RoomTransport roomTransport() {
    throw new UnsupportedOperationException("Only the harness's own players can be in a room.");
  }

  /** Fails the run, with this player's name and the reason in the report. */
  void fail(String reason);
}
