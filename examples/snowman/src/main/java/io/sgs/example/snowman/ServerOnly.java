package io.sgs.example.snowman;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import java.io.Serializable;
import java.nio.ByteBuffer;

/** Without a listener, a channel would pass on what clients send as if the server had said it. */
final class ServerOnly implements ChannelListener, Serializable {
  private static final long serialVersionUID = 1;

  @Override
  public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {}
}
