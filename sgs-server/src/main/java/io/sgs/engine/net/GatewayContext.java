package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionGateway;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An event loop's context, with another gateway in place of its own. */
class GatewayContext implements ProtocolContext {
  private final ProtocolContext loop;
  private final SessionGateway gateway;

  GatewayContext(ProtocolContext loop, SessionGateway gateway) {
    this.loop = loop;
    this.gateway = gateway;
  }

  @Override
  public SessionGateway gateway() {
    return gateway;
  }

  @Override
  public Duration loginTimeout() {
    return loop.loginTimeout();
  }

  @Override
  public Duration partialFrameTimeout() {
    return loop.partialFrameTimeout();
  }

  @Override
  public Duration deadPeerTimeout() {
    return loop.deadPeerTimeout();
  }

  @Override
  public ConnectionWatch watch(ConnectionWatch.Listener listener) {
    return loop.watch(listener);
  }

  @Override
  public @Nullable InetSocketAddress remoteAddress(Channel channel) {
    return loop.remoteAddress(channel);
  }

  @Override
  public void logFailure(Channel channel, Throwable cause) {
    loop.logFailure(channel, cause);
  }
}
