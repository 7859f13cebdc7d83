package io.sgs.perf.generator;

import io.netty.channel.EventLoop;

/** A way to reach a server. */
public interface Transport {
  /**
   * Starts to connect. The link calls {@link Client#linkOpened}, {@link Client#linkRead} and {@link
   * Client#linkClosed} on {@code loop}, and never from inside this method or one of its own.
   */
  Link connect(Client client, EventLoop loop);
}
