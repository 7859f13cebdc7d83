package io.sgs.engine.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.ssl.SslHandler;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;
import io.sgs.protocol.StreamLink;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Runs another protocol inside TLS. That protocol's first deadline covers the handshake too. */
public final class TlsProtocol implements SessionProtocol {
  private final Certificates certificates;
  private final SessionProtocol next;

  public TlsProtocol(Certificates certificates, SessionProtocol next) {
    this.certificates = certificates;
    this.next = next;
  }

  @Override
  public void accept(Channel channel, ProtocolContext context) {
    channel.pipeline().addLast(new Tls(certificates.current().newEngine(channel.alloc()), context));
    next.accept(channel, context);
  }

  private static final class Tls extends SslHandler {
    private final ProtocolContext context;
    private @Nullable PartialInput partial;

    Tls(SSLEngine engine, ProtocolContext context) {
      super(engine);
      this.context = context;
      setHandshakeTimeoutMillis(0);
    }

    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
        throws SSLException {
      int start = in.readerIndex();
      super.decode(ctx, in, out);
      if (in.readerIndex() != start) {
        PartialInput.end(partial);
        partial = null;
      }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
      super.channelReadComplete(ctx);
      partial = PartialInput.update(partial, ctx.channel(), context, internalBuffer());
    }

    @Override
    public void handlerRemoved0(ChannelHandlerContext ctx) throws Exception {
      PartialInput.end(partial);
      super.handlerRemoved0(ctx);
    }

    @Override
    @SuppressWarnings({"ReferenceEquality", "FutureReturnValueIgnored"}) // Only the promise counts.
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
        throws Exception {
      if (message == StreamLink.END_OF_OUTPUT) {
        flush(ctx);
        closeOutbound(promise);
      } else {
        super.write(ctx, message, promise);
      }
    }
  }
}
