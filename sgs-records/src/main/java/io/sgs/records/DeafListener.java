package io.sgs.records;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import java.io.Serializable;
import java.nio.ByteBuffer;

/** Drops what a client sends on one of the layer's channels. Stored. */
final class DeafListener implements ChannelListener, Serializable {
  private static final long serialVersionUID = 1;

  @Override
  public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {}
}
