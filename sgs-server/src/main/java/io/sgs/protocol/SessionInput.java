package io.sgs.protocol;

/**
 * What a client does after asking to log in. Call it on the link's executor only. Messages are
 * dropped until the login is accepted, and after a logout or a close.
 */
public interface SessionInput {
  /** Takes {@code payload}. It may call {@link SessionLink#pauseReading} before it returns. */
  void message(byte[] payload);

  /** As {@link #message}, for a channel. It is ignored unless the session is a member. */
  void channelMessage(long channelId, byte[] payload);

  /** Takes a packet for the player's room. A protocol that has no rooms never calls this. */
  default void roomPacket(byte[] packet) {}

  /**
   * The client asks to log out. {@link SessionLink#loggedOut} follows the replies to its earlier
   * messages.
   */
  void logout();

  /** The link can take more, after {@link SessionLink#isWritable} answered false. */
  void writable();

  /** The link is gone, whoever closed it. Call this exactly once. */
  void closed();
}
