package io.sgs.engine.web;

import io.netty.buffer.Unpooled;
import io.netty.channel.AbstractChannel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelMetadata;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultChannelConfig;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A byte stream made of HTTP requests, which a session protocol sees as a channel of its own. This
 * class receives from the client, and a subclass sends to it.
 *
 * <p>Each POST says where in the stream its body belongs, so one that is repeated adds nothing.
 * While the protocol is not reading, the last POST's answer is held back and no new bytes are
 * taken, which is this stream's flow control. Output that the client has not taken stays in the
 * channel's outbound buffer, where the engine's limits see it as they would a socket's. All state
 * belongs to the tunnel's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Registering and closing cannot fail.
abstract class Tunnel extends AbstractChannel {
  /** The position of a POST that does not say where in the stream it belongs. */
  static final long AT_THE_END = -1;

  private static final ChannelMetadata METADATA = new ChannelMetadata(false);

  final Tunnels.Id link;
  final ProtocolContext context;
  final Heartbeats heartbeats;

  private final Tunnels tunnels;
  private final ChannelConfig config = new DefaultChannelConfig(this);
  private final @Nullable InetSocketAddress client;
  private final Liveness liveness = new Liveness();

  private long receivedBytes;
  private @Nullable WebRequest heldBack;
  private boolean inputEnded;
  private volatile boolean open = true;

  Tunnel(Tunnels tunnels, WebRequest opener, Heartbeats heartbeats) {
    super(null);
    this.tunnels = tunnels;
    this.heartbeats = heartbeats;
    link = Tunnels.Id.random();
    context = opener.connection.context;
    client = context.remoteAddress(opener.connection.channel);
    config.setAllocator(opener.connection.channel.alloc());
  }

  final void start(EventLoop loop, SessionProtocol protocol) {
    assert loop.inEventLoop();
    loop.register(this);
    heartbeats.add(liveness);
    protocol.accept(this, context);
  }

  /** Returns the JSON that tells a new client its link's id and the heartbeat interval. */
  final String greeting() {
    return "{\"link\":\"%s\",\"heartbeatMillis\":%s}"
        .formatted(link, heartbeats.interval().toMillis());
  }

  /** Sends something that a live client answers with a request. */
  abstract void ping();

  /** Runs when the stream has closed. It must call {@link #forget}, at once or later. */
  abstract void ended();

  /** Whether the client is able to answer a ping. */
  boolean answersPings() {
    return true;
  }

  final void heard() {
    liveness.heard();
  }

  final void post(WebRequest request, long at) {
    assert eventLoop().inEventLoop();
    heard();
    long known = at == AT_THE_END ? 0 : receivedBytes - at;
    boolean anyNew = known < request.body.length;
    if (!open || inputEnded) {
      request.answer(Tunnels.gone().response());
    } else if (known < 0) {
      request.refuse(
          HttpResponseStatus.CONFLICT,
          "That would leave a gap. Send from byte " + receivedBytes + ".");
    } else if (anyNew && heldBack != null) {
      request.refuse(
          HttpResponseStatus.TOO_MANY_REQUESTS,
          "Wait for the answer to the last POST, then send this again.");
    } else if (request.body.length == 0) {
      // An empty POST is an idle client's heartbeat. Its connection is closed, because keeping it
      // would double what that client costs.
      FullHttpResponse taken = Responses.empty(HttpResponseStatus.NO_CONTENT);
      HttpUtil.setKeepAlive(taken, false);
      request.answer(taken);
    } else {
      release();
      heldBack = request;
      if (anyNew) {
        receivedBytes += request.body.length - known;
        receive(request.body, (int) known);
      }
      if (config.isAutoRead()) {
        release();
      }
    }
  }

  void receive(byte[] bytes, int from) {
    assert eventLoop().inEventLoop();
    pipeline()
        .fireChannelRead(Unpooled.wrappedBuffer(bytes, from, bytes.length - from))
        .fireChannelReadComplete();
  }

  private void release() {
    WebRequest taken = heldBack;
    heldBack = null;
    if (taken != null) {
      taken.answer(Responses.empty(HttpResponseStatus.NO_CONTENT));
    }
  }

  /** Closes the tunnel because the client has left. What it sent before is still delivered. */
  final void hangUp() {
    assert eventLoop().inEventLoop();
    inputEnded = true;
    unsafe().close(unsafe().voidPromise());
  }

  final void forget() {
    tunnels.remove(this);
  }

  @Override
  protected final void doBeginRead() {
    if (config.isAutoRead()) {
      release();
    }
  }

  @Override
  protected final void doClose() {
    open = false;
    heartbeats.remove(liveness);
    release();
    ended();
  }

  @Override
  protected final void doDisconnect() {
    doClose();
  }

  @Override
  protected final void doBind(SocketAddress address) {
    throw new UnsupportedOperationException();
  }

  @Override
  protected final AbstractUnsafe newUnsafe() {
    return new AbstractUnsafe() {
      @Override
      public void connect(SocketAddress remote, SocketAddress local, ChannelPromise promise) {
        promise.setFailure(new UnsupportedOperationException());
      }
    };
  }

  @Override
  protected final boolean isCompatible(EventLoop loop) {
    return true;
  }

  @Override
  protected final @Nullable SocketAddress localAddress0() {
    return null;
  }

  @Override
  protected final @Nullable SocketAddress remoteAddress0() {
    return client;
  }

  @Override
  public final ChannelConfig config() {
    return config;
  }

  @Override
  public final boolean isOpen() {
    return open;
  }

  @Override
  public final boolean isActive() {
    return open;
  }

  @Override
  public final ChannelMetadata metadata() {
    return METADATA;
  }

  private final class Liveness extends Heartbeats.Peer {
    @Override
    void ping() {
      Tunnel.this.ping();
    }

    @Override
    boolean isExempt() {
      return !answersPings() || (heldBack != null && heldBack.connection.channel.isActive());
    }

    @Override
    void timedOut() {
      hangUp();
    }
  }
}
