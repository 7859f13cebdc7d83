package io.sgs.app;

import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A named group of sessions. Joins, leaves and sends apply in call order, then commit order. Once
 * the channel is removed, its methods throw {@code IllegalStateException}.
 */
public interface Channel extends ManagedObject {
  /** The name that it was created with. */
  String getName();

  /** The guarantee of all its messages, fixed at its creation. */
  Delivery getDelivery();

  /**
   * Exact, this transaction's changes included. Asking can conflict with concurrent joins and
   * leaves.
   */
  boolean hasSessions();

  /** The members, as exact as {@link #hasSessions}. The iterator lasts one transaction. */
  Iterator<ClientSession> getSessions();

  /**
   * Adds a member. Joining a member or a disconnected session does nothing.
   *
   * @throws DeliveryNotSupportedException if the session cannot give this channel's guarantee
   */
  Channel join(ClientSession session);

  /** As {@link #join(ClientSession)}, for each. */
  Channel join(Set<? extends ClientSession> sessions);

  /** Removes a member. Removing a non-member does nothing. */
  Channel leave(ClientSession session);

  /** As {@link #leave(ClientSession)}, for each. */
  Channel leave(Set<? extends ClientSession> sessions);

  /** Removes every member, and tells each. The channel stays usable. */
  Channel leaveAll();

  /** Sends to all members. Copies the buffer's remaining bytes and leaves its position alone. */
  Channel send(ByteBuffer message);

  /**
   * Sends to all members, the sender included. The message is dropped if a sender is given and is
   * not a member.
   */
  Channel send(@Nullable ClientSession sender, ByteBuffer message);
}
