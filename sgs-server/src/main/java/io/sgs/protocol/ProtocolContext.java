package io.sgs.protocol;

import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the server lends to a protocol. Each event loop has its own; use it on that loop only. The
 * server implements this interface, and may add to it.
 */
public interface ProtocolContext {
  /** Where this connection's login goes. */
  SessionGateway gateway();

  /** How long a new connection may take to send its login. */
  Duration loginTimeout();

  /** How long a frame may take from its first byte to its last. */
  Duration partialFrameTimeout();

  /** How soon a peer that vanished must be noticed. TCP keep-alive is already set to match. */
  Duration deadPeerTimeout();

  /**
   * Starts watching a connection, with no deadline and no bytes held. Close the watch whenever the
   * connection is idle, and it will cost nothing.
   */
  ConnectionWatch watch(ConnectionWatch.Listener listener);

  /** The client's address: the one that a proxy gave, if the port is behind one. */
  @Nullable InetSocketAddress remoteAddress(Channel channel);

  /** Logs a fault met on a connection, at a rate that no client can turn into a flood. */
  void logFailure(Channel channel, Throwable cause);
}
