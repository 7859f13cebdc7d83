package io.sgs.client;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Hears what the server says. Calls come one at a time, in the order sent, on a thread that other
 * clients in this JVM share: they may send, but should not block.
 */
public interface ServerSessionListener {
  /** Returns the channel's listener. If it returns null or throws, the session ends. */
  ClientChannelListener joinedChannel(ClientChannel channel);

  /** The buffer is read-only, and may be kept. An exception is logged, and the session goes on. */
  void receivedMessage(ByteBuffer message);

  /**
   * A resumable session has lost its connection, and sends wait for the next. Or the server has
   * suspended the session, and sends fail. {@link #reconnected} or {@link #disconnected} follows.
   */
  void reconnecting();

  /** The session goes on, and whatever it missed follows. */
  void reconnected();

  /**
   * The session has ended, or the connection could not be made. Every channel has been left.
   *
   * @param graceful true only if the server confirmed a logout
   */
  void disconnected(boolean graceful, @Nullable String reason);
}
