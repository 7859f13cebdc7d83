package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionGateway;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The context of a connection that is past a limit. Its protocol runs as usual, so the client hears
 * the reason in its own terms, but every login is refused and the connection is soon closed.
 */
final class TurnedAway implements ProtocolContext, ConnectionWatch.Listener {
  static final Duration LIFE = Duration.ofSeconds(2);

  private final Channel channel;
  private final ProtocolContext context;
  private final SessionGateway gateway;

  TurnedAway(Channel channel, ProtocolContext context, String reason) {
    this.channel = channel;
    this.context = context;
    this.gateway = new RefusingGateway(reason);
    ConnectionWatch life = context.watch(this);
    life.setDeadline(LIFE);
    channel.closeFuture().addListener(closed -> life.close());
  }

  @Override
  public void deadlinePassed() {
    LoopContext.closeAtOnce(channel);
  }

  @Override
  public void shed() {
    LoopContext.closeAtOnce(channel);
  }

  @Override
  public SessionGateway gateway() {
    return gateway;
  }

  @Override
  public Duration loginTimeout() {
    return context.loginTimeout();
  }

  @Override
  public Duration partialFrameTimeout() {
    return context.partialFrameTimeout();
  }

  @Override
  public Duration deadPeerTimeout() {
    return context.deadPeerTimeout();
  }

  @Override
  public ConnectionWatch watch(ConnectionWatch.Listener listener) {
    return context.watch(listener);
  }

  @Override
  public @Nullable InetSocketAddress remoteAddress(Channel of) {
    return context.remoteAddress(of);
  }

  @Override
  public void logFailure(Channel of, Throwable cause) {
    context.logFailure(of, cause);
  }
}
