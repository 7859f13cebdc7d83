package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionProtocol;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Gives one port a gateway of its own, at no cost to a connection. It must be outermost. */
public final class OwnGateway implements SessionProtocol {
  private final SessionGateway gateway;
  private final SessionProtocol next;
  private final Map<ProtocolContext, ProtocolContext> byLoop = new ConcurrentHashMap<>();

  public OwnGateway(SessionGateway gateway, SessionProtocol next) {
    this.gateway = gateway;
    this.next = next;
  }

  @Override
  public void accept(Channel channel, ProtocolContext context) {
    next.accept(
        channel,
        context instanceof TurnedAway
            ? context
            : byLoop.computeIfAbsent(context, loop -> new PortContext(loop, gateway)));
  }

  private record PortContext(ProtocolContext loop, @Override SessionGateway gateway)
      implements ProtocolContext {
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
}
