package io.sgs.client;

import java.io.IOException;
import java.nio.ByteBuffer;

/** A client's session with a server. Any thread may use it. */
public interface ServerSession {
  /**
   * Queues a copy of the bytes from position to limit, and leaves the position alone. It never
   * blocks. A message sent before the login is accepted is not delivered.
   *
   * @throws IOException if 8 MiB are already waiting for the server; the message is not sent, and
   *     the session carries on
   * @throws IllegalArgumentException if the message is longer than 65,534 bytes
   * @throws IllegalStateException if not connected, or while reconnecting
   */
  void send(ByteBuffer message) throws IOException;

  /** True from when the connection is made, which is before the login is accepted. */
  boolean isConnected();

  /**
   * Ends the session. {@link ServerSessionListener#disconnected} follows.
   *
   * @param force true to close at once; false to let the server answer earlier messages first
   * @throws IllegalStateException if not connected
   */
  void logout(boolean force);
}
