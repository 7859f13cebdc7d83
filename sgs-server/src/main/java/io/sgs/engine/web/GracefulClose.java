package io.sgs.engine.web;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DuplexChannel;
import io.netty.util.ReferenceCountUtil;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.StreamLink;
import java.io.IOException;
import java.time.Duration;

/**
 * Ends a connection without a reset, which could destroy its last bytes: sends the end of the
 * stream, and discards input until the peer closes too or its time is up.
 */
@SuppressWarnings("FutureReturnValueIgnored") // the deadline covers whatever fails
final class GracefulClose extends ChannelInboundHandlerAdapter implements ConnectionWatch.Listener {
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  private final Channel channel;
  private final ConnectionWatch watch;

  private GracefulClose(Channel channel, ProtocolContext context) {
    this.channel = channel;
    watch = context.watch(this);
    watch.setDeadline(TIMEOUT);
  }

  static void begin(Channel channel, ProtocolContext context) {
    if (!channel.isActive()) {
      return;
    }
    channel.pipeline().addLast(new GracefulClose(channel, context));
    channel
        .writeAndFlush(StreamLink.END_OF_OUTPUT)
        .addListener(
            sent -> {
              if (sent.isSuccess() && channel instanceof DuplexChannel socket) {
                socket.shutdownOutput();
              } else {
                channel.close();
              }
            });
  }

  /** Closes after an exception, and logs it unless the peer or the network is to blame. */
  static void fail(Channel channel, ProtocolContext context, Throwable cause) {
    if (!(cause instanceof IOException || cause.getCause() instanceof IOException)) {
      context.logFailure(channel, cause);
    }
    channel.close();
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    ReferenceCountUtil.release(message);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    channel.close();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) {
    watch.close();
  }

  @Override
  public void deadlinePassed() {
    channel.close();
  }

  @Override
  public void shed() {
    channel.close();
  }
}
