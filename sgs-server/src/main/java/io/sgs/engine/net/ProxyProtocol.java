package io.sgs.engine.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;
import io.netty.util.NetUtil;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.protocol.ConnectionWatch;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * Reads the PROXY protocol header, version 1 or 2, that a balancer puts before a connection's own
 * bytes, and then hands the connection to another protocol.
 */
public final class ProxyProtocol implements SessionProtocol {
  private static final int MAX_EXTENSION_BYTES = 4096;

  private final SessionProtocol next;
  private final QuietLog log = new QuietLog(QueuedLogger.of(ProxyProtocol.class), System::nanoTime);

  public ProxyProtocol(SessionProtocol next) {
    this.next = next;
  }

  @Override
  public void accept(Channel channel, ProtocolContext context) {
    channel
        .pipeline()
        .addLast(new HAProxyMessageDecoder(MAX_EXTENSION_BYTES), new Header(channel, context));
  }

  /** Reads the header, and then leaves the pipeline, as the decoder does. */
  private final class Header extends SimpleChannelInboundHandler<HAProxyMessage> {
    private final Channel channel;
    private final ProtocolContext context;
    private final ConnectionWatch watch;

    Header(Channel channel, ProtocolContext context) {
      this.channel = channel;
      this.context = context;
      watch = CloseAtLimit.after(context.loginTimeout(), channel, context);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, HAProxyMessage header) {
      // A balancer's own health check names no client.
      InetAddress client =
          header.sourceAddress() == null
              ? null
              : NetUtil.createInetAddressFromIpAddressString(header.sourceAddress());
      if (client != null) {
        RemoteAddress.set(channel, new InetSocketAddress(client, header.sourcePort()));
      }
      next.accept(channel, context);
      ctx.pipeline().remove(this);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext ctx) {
      watch.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      if (cause instanceof DecoderException) {
        // The cause quotes the client's bytes, so it stays out of the log.
        log.warn(
            () ->
                "The connection from %s did not begin with a valid PROXY header. Have the balancer send one, or turn this port's proxy setting off."
                    .formatted(channel.remoteAddress()),
            null);
      } else if (!(cause instanceof IOException)) {
        context.logFailure(channel, cause);
      }
      LoopContext.closeAtOnce(channel);
    }
  }
}
