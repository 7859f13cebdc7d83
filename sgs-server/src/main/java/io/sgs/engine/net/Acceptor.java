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
  private final QuietLog log;

  Acceptor(Consumer<Channel> connections, QuietLog log) {
    this.connections = connections;
    this.log = log;
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object accepted) {
    connections.accept((Channel) accepted);
  }

  /**
   * The connection that could not be taken is still waiting, so trying again at once would spin.
   */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // the retry cannot fail
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    Channel listener = ctx.channel();
    log.warn(
        () ->
            ("Cannot accept connections on %s: %s. New players wait until others leave. If open"
                    + " files ran out, raise the limit (ulimit -n, or LimitNOFILE under systemd).")
                .formatted(listener.localAddress(), cause.getMessage()),
        cause instanceof IOException ? null : cause);
    if (listener.config().isAutoRead()) {
      listener.config().setAutoRead(false);
      ctx.executor().schedule(() -> resume(listener), RETRY_DELAY.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  private static void resume(Channel listener) {
    if (listener.isActive()) {
      listener.config().setAutoRead(true);
    }
  }
}
