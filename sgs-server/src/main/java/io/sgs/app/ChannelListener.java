package io.sgs.app;

import java.nio.ByteBuffer;

/** Hears one channel. It must be {@code Serializable}; changes to its fields are saved. */
public interface ChannelListener {
  /**
   * Called for what a member sends. Nothing is forwarded unless this calls {@link Channel#send}.
   */
  void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message);

  /** Called inside {@link Channel#join}, once the session is a member. */
  default void memberJoined(Channel channel, ClientSession session) {}

  /**
   * Called in the transaction that takes a member out, once it is out: by a leave, or by the end of
   * its session, when it is no longer connected. Removing the channel does not call it.
   */
  default void memberLeft(Channel channel, ClientSession session) {}
}
