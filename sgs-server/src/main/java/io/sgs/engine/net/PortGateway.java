package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionProtocol;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives one port a gateway of its own, at no cost to a connection. It must be the outermost of the
 * port's protocols.
 */
public final class PortGateway implements SessionProtocol {
  private final SessionGateway gateway;
  private final SessionProtocol next;
  private final Map<ProtocolContext, ProtocolContext> byLoop = new ConcurrentHashMap<>();

  public PortGateway(SessionGateway gateway, SessionProtocol next) {
    this.gateway = gateway;
    this.next = next;
  }

  @Override
  public void accept(Channel channel, ProtocolContext context) {
    next.accept(
        channel,
        context instanceof RefusingContext
            ? context
            : byLoop.computeIfAbsent(context, loop -> new GatewayContext(loop, gateway)));
  }
}
