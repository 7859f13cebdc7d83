package io.sgs.conformance;

import com.google.common.net.InetAddresses;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.MessageToMessageCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The loopback ports that stand for a transcript's nodes. Each is opened when it is first named.
 */
final class FakeNodes implements AutoCloseable {
  static final String HOST = "127.0.0.1";
  static final String ROUTE = "/sgs/ws";
  static final InetAddress ADDRESS = InetAddresses.forString(HOST);

  private static final EventLoopGroup LOOP =
      new MultiThreadIoEventLoopGroup(
          1, new DefaultThreadFactory("fake-nodes", true), NioIoHandler.newFactory());

  /** The connections that the client has made, in order. */
  final BlockingQueue<Link> links = new LinkedBlockingQueue<>();

  private final boolean webSocket;
  private final Map<String, Integer> ports = new HashMap<>();
  private final ChannelGroup channels = new DefaultChannelGroup(LOOP.next(), true);

  /** Node X. A bound socket keeps its port from anyone else, and does not listen on it. */
  private final Socket dead = new Socket();

  FakeNodes(boolean webSocket) throws IOException {
    this.webSocket = webSocket;
    dead.bind(new InetSocketAddress(ADDRESS, 0));
    ports.put("X", dead.getLocalPort());
  }

  boolean isWebSocket() {
    return webSocket;
  }

  int portOf(String node) {
    return ports.computeIfAbsent(node, this::listen);
  }

  private int listen(String node) {
    Channel listener =
        new ServerBootstrap()
            .group(LOOP)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    accept(node, channel);
                  }
                })
            .bind(ADDRESS, 0)
            .syncUninterruptibly()
            .channel();
    channels.add(listener);
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  private void accept(String node, Channel channel) {
    var link = new Link(node, channel);
    if (webSocket) {
      channel
          .pipeline()
          .addLast(
              new HttpServerCodec(),
              new HttpObjectAggregator(8192),
              new PathRecorder(link),
              new WebSocketServerProtocolHandler(ROUTE),
              new BinaryMessages());
    }
    channel.pipeline().addLast(new LengthFieldBasedFrameDecoder(2 + 0xffff, 0, 2), link);
    channels.add(channel);
    links.add(link);
  }

  @Override
  public void close() throws IOException {
    channels.close().awaitUninterruptibly();
    dead.close();
  }

  /** One connection from the client. */
  static final class Link extends SimpleChannelInboundHandler<ByteBuf> {
    /** No frame is empty, since each has its length. */
    static final String END = "";

    final String node;
    final BlockingQueue<String> frames = new LinkedBlockingQueue<>();

    /** The path that a WebSocket's handshake asked for. */
    final BlockingQueue<String> path = new LinkedBlockingQueue<>();

    private final Channel channel;

    private Link(String node, Channel channel) {
      this.node = node;
      this.channel = channel;
    }

    @SuppressWarnings(
        "FutureReturnValueIgnored") // A client that misses the bytes fails a later step.
    void write(String bytes) {
      channel.writeAndFlush(Unpooled.wrappedBuffer(Notation.bytes(bytes)));
    }

    void close() {
      channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
      frames.add(Notation.text(ByteBufUtil.getBytes(frame)));
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      frames.add(END);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      context.close().addListener(closed -> frames.add(END));
    }
  }

  /** Notes the handshake's path, and takes its prefix off as a proxy would. */
  private static final class PathRecorder extends ChannelInboundHandlerAdapter {
    private final Link link;

    PathRecorder(Link link) {
      this.link = link;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      if (message instanceof HttpRequest request) {
        link.path.add(request.uri());
        request.setUri(ROUTE);
      }
      context.fireChannelRead(message);
    }
  }

  private static final class BinaryMessages extends MessageToMessageCodec<WebSocketFrame, ByteBuf> {
    @Override
    protected void encode(ChannelHandlerContext context, ByteBuf bytes, List<Object> out) {
      out.add(bytes.isReadable() ? new BinaryWebSocketFrame(bytes.retain()) : bytes.retain());
    }

    @Override
    protected void decode(ChannelHandlerContext context, WebSocketFrame frame, List<Object> out) {
      out.add(frame.content().retain());
    }
  }
}
