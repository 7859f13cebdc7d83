package io.sgs.perf.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Preconditions;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.util.concurrent.Promise;
import io.sgs.perf.wire.Sockets;
import io.sgs.wire.DatagramFrames;
import io.sgs.wire.DatagramPath;
import io.sgs.wire.Frames;
import io.sgs.wire.client.WebTransportDialer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.ServiceLoader;

/** A WebTransport session for each client, on a UDP socket of its own. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class QuicTransport implements Transport {
  private static final int LENGTH_BYTES = 2;
  private static final int MAX_FRAME_BYTES = Frames.HEADER_BYTES + Frames.MAX_BODY_BYTES;

  private final InetSocketAddress server;
  private final WebTransportDialer dialer;

  QuicTransport(Endpoint endpoint) {
    server = new InetSocketAddress(endpoint.host(), endpoint.ports().get(0));
    String pem = Objects.requireNonNullElse(endpoint.certificate(), "");
    try {
      dialer =
          ServiceLoader.load(WebTransportDialer.Provider.class)
              .findFirst()
              .orElseThrow()
              .trusting(pem.getBytes(US_ASCII));
    } catch (IOException e) {
      throw new IllegalStateException("QUIC cannot be set up: " + e.getMessage(), e);
    }
  }

  @Override
  public Link connect(Client client, EventLoop loop) {
    var link = new QuicLink(client, loop);
    loop.execute(() -> link.dial(dialer, server));
    return link;
  }

  /** It hands its client whole frames, so that a datagram never lands inside one. */
  private static final class QuicLink extends ChannelInboundHandlerAdapter implements Link {
    private final Client client;
    private final EventLoop loop;
    private final Promise<Channel> opened;
    private boolean answered;
    private String closeReason = "the server closed the connection";

    QuicLink(Client client, EventLoop loop) {
      this.client = client;
      this.loop = loop;
      this.opened = loop.newPromise();
    }

    void dial(WebTransportDialer dialer, InetSocketAddress server) {
      opened.addListener(
          done -> {
            if (opened.getNow() instanceof DatagramPath path) {
              path.onDatagram(this::datagram);
              client.linkOpened(this);
            } else {
              client.linkClosed(this, "cannot connect: " + done.cause().getMessage());
            }
          });
      var handlers =
          new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
              var frames = new LengthFieldBasedFrameDecoder(MAX_FRAME_BYTES, 0, LENGTH_BYTES);
              channel.pipeline().addLast(frames, QuicLink.this);
            }
          };
      dialer.dial(loop, Sockets.newDatagramSocket(), server, handlers, opened);
    }

    @Override
    public void write(ByteBuf frames) {
      Channel channel = opened.getNow();
      var path = (DatagramPath) channel;
      ByteBuf reliable = channel.alloc().directBuffer(frames.readableBytes());
      Frames.Handler sorter =
          (opcode, body) -> {
            int bytes = body.readableBytes();
            if (path.fits(bytes)
                && DatagramFrames.mayBeLost(opcode, body, DatagramFrames.ROOM_INPUT)) {
              path.sendDatagram(opcode, body);
            } else {
              Frames.writeHeader(reliable, opcode, bytes).writeBytes(body);
            }
          };
      while (frames.isReadable()) {
        Preconditions.checkState(Frames.read(frames, sorter), "A client wrote half a frame.");
      }
      frames.release();
      channel.writeAndFlush(reliable);
      ChannelOutboundBuffer waiting = channel.unsafe().outboundBuffer();
      if (waiting != null && waiting.totalPendingWriteBytes() > Dialer.MAX_UNSENT_BYTES) {
        closeReason = Connection.BACKLOG;
        close();
      }
    }

    private void datagram(int opcode, ByteBuf body) {
      if (answered) {
        ByteBuf frame = Sockets.ALLOCATOR.directBuffer(Frames.HEADER_BYTES + body.readableBytes());
        deliver(Frames.writeHeader(frame, opcode, body.readableBytes()).writeBytes(body));
      }
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object frame) {
      answered = true;
      deliver((ByteBuf) frame);
    }

    private void deliver(ByteBuf frame) {
      try {
        client.linkRead(this, frame);
      } finally {
        frame.release();
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      client.linkClosed(this, closeReason);
    }

    @Override
    public void close() {
      loop.execute(
          () -> {
            if (opened.isSuccess()) {
              opened.getNow().close();
            } else {
              opened.cancel(false);
            }
          });
    }

    /** QUIC has no reset, and a peer that only went silent would be found much later. */
    @Override
    public void reset() {
      close();
    }
  }
}
