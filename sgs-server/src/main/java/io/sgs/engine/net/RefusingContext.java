package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import java.time.Duration;

/**
 * The context of a connection that is past a limit. Its protocol runs as usual, so the client hears
 * the reason in its own terms, but every login is refused and the connection is soon closed.
 */
final class RefusingContext extends GatewayContext {
  static final Duration TIMEOUT = Duration.ofSeconds(2);

  RefusingContext(Channel channel, ProtocolContext context, String reason) {
    super(context, new RefusingGateway(reason));
    ConnectionWatch deadline = CloseAtLimit.after(TIMEOUT, channel, context);
    channel.closeFuture().addListener(closed -> deadline.close());
  }
}
