package io.sgs.protocol;

import io.netty.channel.Channel;

/**
 * A way for clients to talk to the server. Each acceptor has one instance, built through a public
 * constructor that takes the server's {@link java.util.Properties}, or else through one that takes
 * nothing.
 */
public interface SessionProtocol {
  /**
   * Adds handlers to a new connection's pipeline. It is called on the connection's event loop, so
   * on several threads at once, and must not block. If it throws, the connection closes.
   *
   * <p>When the server stops it calls {@link Channel#close()}, which a handler may intercept to
   * part cleanly, and half a second later closes whatever is left.
   */
  void accept(Channel channel, ProtocolContext context);
}
