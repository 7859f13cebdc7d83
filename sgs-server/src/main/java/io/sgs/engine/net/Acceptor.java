package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The handler of one listening socket. It runs on the accept thread. */
final class Acceptor extends ChannelInboundHandlerAdapter {
  static final Duration RETRY_DELAY = Duration.ofMillis(100);

  private final Consumer<Channel> connections;
  private final ConnectionLimit limit;
  private final QuietLog log;

  Acceptor(Consumer<Channel> connections, ConnectionLimit limit, QuietLog log) {
    this.limit = limit;
    this.connections = connections;
    this.log = log;
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object accepted) {
    limit.opened();
    connections.accept((Channel) accepted);
    if (!limit.mayAccept()) {
      pause(ctx.channel());
    }
  }

  /**
   * The connection that could not be taken is still waiting, so trying again at once would spin.
   */
  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    Channel listener = ctx.channel();
    log.warn(
        () ->
            ("Cannot accept connections on %s: %s. New players wait until others leave. If open"
                    + " files ran out, raise the limit (ulimit -n, or LimitNOFILE under systemd).")
                .formatted(listener.localAddress(), cause.getMessage()),
        cause instanceof IOException ? null : cause);
    pause(listener);
  }

  private void pause(Channel listener) {
    if (listener.config().isAutoRead()) {
      listener.config().setAutoRead(false);
      resumeLater(listener);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The retry cannot fail.
  private void resumeLater(Channel listener) {
    listener
        .eventLoop()
        .schedule(() -> resume(listener), RETRY_DELAY.toNanos(), TimeUnit.NANOSECONDS);
  }

  private void resume(Channel listener) {
    if (!listener.isActive()) {
      return;
    }
    if (limit.mayAccept()) {
      listener.config().setAutoRead(true);
    } else {
      resumeLater(listener);
    }
  }
}
