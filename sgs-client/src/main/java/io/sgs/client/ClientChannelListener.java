package io.sgs.client;

import java.nio.ByteBuffer;

/** Hears one channel, on the same terms as {@link ServerSessionListener}. */
public interface ClientChannelListener {
  /** The buffer is read-only, and may be kept. */
  void receivedMessage(ClientChannel channel, ByteBuffer message);

  /** The server took the client out of the channel, or the session ended. */
  void leftChannel(ClientChannel channel);
}
