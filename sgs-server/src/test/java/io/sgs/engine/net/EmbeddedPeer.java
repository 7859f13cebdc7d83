package io.sgs.engine.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionLink;
import io.sgs.protocol.SessionProtocol;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** A client of a real protocol, with no socket, a clock that the test moves and a fake engine. */
public final class EmbeddedPeer implements AutoCloseable {
  public static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(10);
  public static final Duration FRAME_TIMEOUT = Duration.ofSeconds(30);
  public static final Duration SWEEP = ConnectionWatches.SWEEP_INTERVAL;

  public final EmbeddedChannel channel;

  /** Null until a login is handed in. */
  public FakeSession session;

  public EmbeddedPeer(SessionProtocol protocol) {
    this(protocol, new InputBudget(Long.MAX_VALUE));
  }

  /** The server takes the connection to come from {@code address}. */
  public EmbeddedPeer(SessionProtocol protocol, SocketAddress address) {
    this(
        protocol,
        new InputBudget(Long.MAX_VALUE),
        new EmbeddedChannel() {
          @Override
          public SocketAddress remoteAddress() {
            return address;
          }
        });
  }

  EmbeddedPeer(SessionProtocol protocol, InputBudget budget) {
    this(protocol, budget, new EmbeddedChannel());
  }

  private EmbeddedPeer(SessionProtocol protocol, InputBudget budget, EmbeddedChannel channel) {
    this.channel = channel;
    channel.freezeTime();
    SessionGateway gateway = (link, credentials) -> session = new FakeSession(link, credentials);
    QuietLog log = new QuietLog(LoggerFactory.getLogger(EmbeddedPeer.class), System::nanoTime);
    new LoopContext(channel.eventLoop(), options(TransportType.NIO), gateway, budget, log)
        .serve(channel, protocol);
  }

  public static NetOptions options(TransportType transport) {
    return new NetOptions(
        transport, 2, 2048, LOGIN_TIMEOUT, FRAME_TIMEOUT, 32 << 20, Duration.ofSeconds(75), 10_000);
  }

  /** One read, whose buffer must be given back at once. */
  public void send(byte[] bytes) {
    ByteBuf read = Unpooled.copiedBuffer(bytes);
    channel.pipeline().fireChannelRead(read).fireChannelReadComplete();
    channel.runPendingTasks();
    assertThat(read.refCnt()).as("references to the read buffer").isZero();
  }

  public void sendHex(String digits) {
    send(ByteBufUtil.decodeHexDump(digits.replace(" ", "")));
  }

  public void halfClose() {
    channel.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
    channel.runPendingTasks();
  }

  public void engine(Consumer<SessionLink> action) {
    session.later(action);
    channel.runPendingTasks();
  }

  /** Takes what the server has flushed, one array for each write. */
  public List<byte[]> writes() {
    List<byte[]> writes = new ArrayList<>();
    for (ByteBuf out = channel.readOutbound(); out != null; out = channel.readOutbound()) {
      if (out.isReadable()) {
        writes.add(ByteBufUtil.getBytes(out));
      }
      out.release();
    }
    return writes;
  }

  public byte[] received() {
    return com.google.common.primitives.Bytes.concat(writes().toArray(byte[][]::new));
  }

  public String receivedHex() {
    return ByteBufUtil.hexDump(received());
  }

  public void advance(Duration time) {
    channel.advanceTimeBy(time.toNanos(), TimeUnit.NANOSECONDS);
    channel.runPendingTasks();
    channel.runPendingTasks();
  }

  public boolean isOpen() {
    return channel.isOpen();
  }

  @Override
  public void close() {
    if (session != null) {
      session.link.abort();
    }
    channel.finishAndReleaseAll();
  }
}
