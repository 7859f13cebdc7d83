package io.sgs.bot;

import java.nio.ByteBuffer;

/**
 * Plays one client of a load test. The harness makes one instance per client with the public
 * no-argument constructor, and calls each on a single thread that it shares with other bots, so a
 * bot must not block. An exception from any method fails the run.
 *
 * <p>Buffers passed to a bot are read-only and valid only during the call.
 */
public interface Bot {
  /** The login name of the client with this number, counted from 0. */
  default String name(int number) {
    return "player-" + number;
  }

  /**
   * The password of the client with this number. By default it is empty, which the authenticators
   * {@code password} and {@code accounts} refuse.
   */
  default String password(int number) {
    return "";
  }

  /** Called once the server has accepted the login. Send or set timers from here. */
  void loggedIn(Player player);

  /**
   * Called with a session message that answers no {@linkplain Player#request request}. By default
   * that fails the run, which is how a duplicate answer is caught.
   */
  default void received(Player player, ByteBuffer message) {
    player.fail(
        "got a message of %d bytes that answers no request. If the game sends such messages,"
                .formatted(message.remaining())
            + " override Bot.received.");
  }

  /** Called with a channel message that answers no request. */
  default void receivedOnChannel(Player player, String channel, ByteBuffer message) {
    received(player, message);
  }

  /** Called when the server puts this player in a channel. */
  default void joinedChannel(Player player, String channel) {}

  /** Called when the server takes this player out of a channel. */
  default void leftChannel(Player player, String channel) {}
}
