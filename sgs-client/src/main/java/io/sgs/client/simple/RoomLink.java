package io.sgs.client.simple;

import static java.util.Objects.requireNonNull;

import io.netty.channel.EventLoop;
import io.sgs.client.RoomTransport;
import org.jspecify.annotations.Nullable;

/** Passes the packets of rooms over whichever link a client's session has at the moment. */
final class RoomLink implements RoomTransport {
  private final EventLoop loop;
  private RoomTransport.@Nullable Listener listener; // The loop owns it.
  private volatile @Nullable SendQueue sends; // The loop sets it while there is a link.

  RoomLink(EventLoop loop) {
    this.loop = loop;
  }

  @Override
  public void listen(RoomTransport.Listener newListener) {
    requireNonNull(newListener, "listener");
    loop.execute(
        () -> {
          listener = newListener;
          if (sends != null) {
            newListener.linked();
          }
        });
  }

  @Override
  public void send(byte[] packet) {
    SendQueue current = sends;
    if (current != null) {
      current.roomPacket(packet);
    }
  }

  void linked(SendQueue queue) {
    sends = queue;
    if (listener != null) {
      listener.linked();
    }
  }

  void received(byte[] packet) {
    if (listener != null) {
      listener.received(packet);
    }
  }

  void unlinked(boolean sessionIsOver) {
    sends = null;
    if (listener != null) {
      listener.unlinked(sessionIsOver);
    }
  }
}
