package io.sgs.client;

import java.io.IOException;
import java.nio.ByteBuffer;

/** A channel that the server has put this client in. Any thread may use it. */
public interface ClientChannel {
  /** The name that the game gave the channel. */
  String getName();

  /**
   * Sends to the channel, as {@link ServerSession#send} does to the server. A message of up to
   * 65,524 bytes always fits.
   *
   * @throws IllegalStateException also if the client has left the channel
   */
  void send(ByteBuffer message) throws IOException;

  /** Sends to the channel, as {@link ServerSession#sendUnreliable} does to the server. */
  default void sendUnreliable(ByteBuffer message) throws IOException {
    send(message);
  }
}
