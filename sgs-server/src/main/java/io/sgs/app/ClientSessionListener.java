package io.sgs.app;

import java.nio.ByteBuffer;

/** Hears one session. It must be {@code Serializable}; changes to its fields are saved. */
public interface ClientSessionListener {
  /**
   * Called for each message, in the order sent. The buffer is read-only and holds just the payload.
   */
  void receivedMessage(ByteBuffer message);

  /**
   * Called when {@link #receivedMessage} has failed for good and been rolled back, whatever the
   * cause. It runs in a transaction of its own, before the session's next message, so it can tell
   * the client.
   */
  default void messageFailed(ByteBuffer message, Throwable failure) {}

  /**
   * Called once, last, when the session has left its channels. Sessions cut off by a shutdown or a
   * crash get the call after the next boot, unless they are resumable.
   *
   * @param graceful whether the client logged out
   */
  void disconnected(boolean graceful);

  /**
   * A resumable session has lost its link, or the server has restarted. The session stays connected
   * and in its channels, and what is reliably sent to it waits. {@link #resumed} or {@link
   * #disconnected} follows.
   */
  default void dropped() {}

  /** The client is back. What is sent from here follows all that it missed. */
  default void resumed() {}
}
