package io.sgs.wire.client;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DatagramChannel;
import io.netty.util.concurrent.Promise;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Opens WebTransport sessions to servers with certificates that it trusts. */
public interface WebTransportDialer {
  /** What {@code sgs-webtransport} gives to {@link java.util.ServiceLoader}. */
  interface Provider {
    /**
     * Returns a dialer that trusts the certificates in {@code pem}, or the JDK's if that is empty.
     *
     * @throws IllegalStateException if QUIC cannot run here
     */
    WebTransportDialer trusting(byte[] pem) throws IOException;
  }

  /**
   * Starts to connect from an unregistered socket, which it takes. Call this on {@code loop}.
   *
   * @param handler is put in the session's channel, which is a byte stream and a {@link
   *     io.sgs.wire.DatagramPath}
   * @param opened gets that channel. The caller fails it to give up.
   */
  void dial(
      EventLoop loop,
      DatagramChannel socket,
      InetSocketAddress server,
      ChannelHandler handler,
      Promise<Channel> opened);
}
