package io.sgs.app;

import org.jspecify.annotations.Nullable;

/** Creates and finds channels. Their names are separate from bindings. */
public interface ChannelManager {
  /**
   * Creates a channel, which lasts until it is passed to {@link DataManager#removeObject}.
   *
   * @param listener serializable; with null, what members send is forwarded to all members
   * @throws NameExistsException if the name is taken. With {@code sgs.channel.replace=true} the
   *     name moves to the new channel instead, and the old one keeps its members until it is
   *     removed.
   */
  Channel createChannel(String name, @Nullable ChannelListener listener, Delivery delivery);

  /**
   * Finds a channel.
   *
   * @throws NameNotBoundException if there is none of that name
   */
  Channel getChannel(String name);
}
