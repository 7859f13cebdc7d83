package io.sgs.engine.outbox;

import io.sgs.app.Delivery;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.SessionLink;
import io.sgs.wire.DatagramOutput;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Something to tell a client. It is immutable, so a broadcast is one object however many get it.
 */
@SuppressWarnings("ArrayRecordComponent") // Payloads are never compared or changed.
public interface Outbound {
  void writeTo(SessionLink link);

  default int payloadBytes() {
    return 0;
  }

  /** Whether it may be dropped for a client that is behind. */
  default boolean isSheddable() {
    return false;
  }

  /** Whether several outboxes may hold this one instance. */
  default boolean isShared() {
    return false;
  }

  /** Whether the link closes after it. */
  default boolean isLast() {
    return false;
  }

  /**
   * Sends what need not wait for a stream that is behind, and returns what must wait, if anything.
   */
  default @Nullable Outbound sendAhead(DatagramOutput link) {
    return this;
  }

  static boolean unreliable(Delivery delivery) {
    return delivery == Delivery.UNRELIABLE || delivery == Delivery.ORDERED_UNRELIABLE;
  }

  record Message(byte[] payload, Delivery delivery) implements Outbound {
    @Override
    public void writeTo(SessionLink link) {
      link.message(payload, delivery);
    }

    @Override
    public @Nullable Outbound sendAhead(DatagramOutput link) {
      return delivery == Delivery.UNRELIABLE && link.offerMessage(payload) ? null : this;
    }

    @Override
    public int payloadBytes() {
      return payload.length;
    }

    @Override
    public boolean isSheddable() {
      return unreliable(delivery);
    }
  }

  record Broadcast(ChannelInfo channel, byte[] payload, Delivery delivery) implements Outbound {
    @Override
    public void writeTo(SessionLink link) {
      link.channelMessage(channel, payload, delivery);
    }

    @Override
    public @Nullable Outbound sendAhead(DatagramOutput link) {
      boolean sent =
          delivery == Delivery.UNRELIABLE && link.offerChannelMessage(channel.id(), payload);
      return sent ? null : this;
    }

    @Override
    public boolean isShared() {
      return true;
    }

    @Override
    public int payloadBytes() {
      return payload.length;
    }

    @Override
    public boolean isSheddable() {
      return unreliable(delivery);
    }
  }

  record Membership(ChannelInfo channel, boolean joined) implements Outbound {
    @Override
    public void writeTo(SessionLink link) {
      if (joined) {
        link.joined(channel);
      } else {
        link.left(channel);
      }
    }
  }

  record Close(Consumer<SessionLink> lastCall) implements Outbound {
    @Override
    public void writeTo(SessionLink link) {
      lastCall.accept(link);
    }

    @Override
    public boolean isLast() {
      return true;
    }
  }
}
