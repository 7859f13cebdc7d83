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
   * @throws IllegalStateException if not connected, or while the server has suspended the session
   */
  void send(ByteBuffer message) throws IOException;

  /**
   * As {@link #send}, for what would be stale if it came late. The message is dropped while a
   * resumable session is reconnecting or 8 MiB are waiting, and is never sent a second time.
   */
  default void sendUnreliable(ByteBuffer message) throws IOException {
    send(message);
  }

  /**
   * True from when the connection is made, which is before the login is accepted, until the session
   * ends. A session that is reconnecting has not ended.
   */
  boolean isConnected();

  /**
   * Ends the session. {@link ServerSessionListener#disconnected} follows.
   *
   * @param force true to close at once; false to let the server answer earlier messages first
   * @throws IllegalStateException if not connected
   */
  void logout(boolean force);
}
