package io.sgs.perf.generator;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.util.ReferenceCountUtil;
import io.sgs.perf.wire.Sockets;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** One socket that a {@link Dialer} opens, and why it ended. Shard thread only. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
abstract class Connection extends ChannelInboundHandlerAdapter {
  static final String BACKLOG =
      "the server left over 4 MiB unread; lower --rate, --in-flight or --size";

  final Channel channel = Sockets.clients().newChannel();
  private @Nullable String closeReason;

  abstract void connected();

  /** Borrows {@code message}. */
  abstract void read(Object message);

  /** Called once, whether or not it ever connected. */
  abstract void ended(String reason);

  final void connect(InetSocketAddress server, @Nullable InetSocketAddress source) {
    channel
        .connect(server, source)
        .addListener(
            connecting -> {
              if (connecting.isSuccess()) {
                connected();
              } else {
                channel.close();
                ended("cannot connect: " + connecting.cause().getMessage());
              }
            });
  }

  /** Takes {@code bytes}. */
  final void send(ByteBuf bytes) {
    channel.writeAndFlush(bytes, channel.voidPromise());
  }

  public final void close() {
    channel.eventLoop().execute(channel::close);
  }

  public final void reset() {
    if (channel.isOpen()) {
      channel.config().setOption(ChannelOption.SO_LINGER, 0);
      // From the head of the pipeline, so that TLS says no goodbye.
      channel.eventLoop().execute(() -> channel.unsafe().close(channel.voidPromise()));
    }
  }

  final void fail(String reason) {
    if (closeReason == null) {
      closeReason = reason;
    }
    reset();
  }

  @Override
  public final void channelRead(ChannelHandlerContext context, Object message) {
    try {
      if (closeReason == null) {
        read(message);
      }
    } finally {
      ReferenceCountUtil.release(message);
    }
  }

  @Override
  public final void channelWritabilityChanged(ChannelHandlerContext context) {
    if (!channel.isWritable()) {
      fail(BACKLOG);
    }
  }

  @Override
  public final void channelInactive(ChannelHandlerContext context) {
    ended(requireNonNullElse(closeReason, "the server closed the connection"));
  }

  @Override
  public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    fail("the connection broke: " + cause.getMessage());
  }
}
