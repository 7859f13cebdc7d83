package io.sgs.client.simple;

import io.sgs.client.ClientChannel;
import java.io.IOException;
import java.nio.ByteBuffer;

/** One stay in one channel. After a leave and a new join, the client gets a new one. */
final class JoinedChannel implements ClientChannel {
  private final SendQueue sends;
  private final long id;
  private final String name;
  private volatile boolean left;

  JoinedChannel(SendQueue sends, long id, String name) {
    this.sends = sends;
    this.id = id;
    this.name = name;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public void send(ByteBuffer message) throws IOException {
    send(message, /* reliable= */ true);
  }

  @Override
  public void sendUnreliable(ByteBuffer message) throws IOException {
    send(message, /* reliable= */ false);
  }

  private void send(ByteBuffer message, boolean reliable) throws IOException {
    if (left) {
      throw new IllegalStateException("This client has left the channel " + name + ".");
    }
    sends.channelMessage(id, message, reliable);
  }

  void leave() {
    left = true;
  }

  @Override
  public String toString() {
    return "ClientChannel[" + name + "]";
  }
}
