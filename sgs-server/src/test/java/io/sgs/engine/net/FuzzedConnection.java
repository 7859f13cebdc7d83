package io.sgs.engine.net;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.sgs.app.Delivery;
import io.sgs.engine.web.WebProtocol;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionLink;
import io.sgs.protocol.SessionProtocol;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Feeds any bytes to a real protocol, over an engine that echoes. Whatever they are, nothing may be
 * logged as a warning, every buffer must come back, and each login must be closed exactly once.
 */
public final class FuzzedConnection {
  private final EmbeddedChannel channel = new EmbeddedChannel();
  private final UnpooledByteBufAllocator buffers = new UnpooledByteBufAllocator(false, true);
  private final List<String> events = new ArrayList<>();
  private SessionLink link;

  private FuzzedConnection() {}

  /** Sends the bytes in reads of one size, and returns what the engine was told. */
  public static List<String> feed(SessionProtocol protocol, byte[] bytes, int readBytes) {
    var warnings = new ListAppender<ILoggingEvent>();
    var root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    Level level = root.getLevel();
    root.setLevel(Level.WARN);
    warnings.start();
    root.addAppender(warnings);
    try {
      List<String> events = new FuzzedConnection().run(protocol, bytes, readBytes);
      assertThat(warnings.list).isEmpty();
      return events;
    } finally {
      root.detachAppender(warnings);
      root.setLevel(level);
    }
  }

  private List<String> run(SessionProtocol protocol, byte[] bytes, int readBytes) {
    channel.freezeTime();
    channel.config().setAllocator(buffers);
    new ExternalEventLoops(EmbeddedPeer.options(TransportType.NIO), fake(SessionGateway.class))
        .serve(channel, protocol);
    for (int at = 0; at < bytes.length && channel.isOpen(); at += readBytes) {
      int length = Math.min(readBytes, bytes.length - at);
      channel
          .pipeline()
          .fireChannelRead(buffers.heapBuffer(length).writeBytes(bytes, at, length))
          .fireChannelReadComplete();
      channel.runPendingTasks();
    }
    if (link != null) {
      link.abort();
    }
    if (protocol instanceof WebProtocol web) {
      web.close(); // A polled link outlives its socket.
    }
    LoopContext.closeAtOnce(channel);
    channel.advanceTimeBy(1, TimeUnit.HOURS);
    channel.finishAndReleaseAll();
    assertThat(buffers.metric().usedHeapMemory() + buffers.metric().usedDirectMemory())
        .as("bytes not released")
        .isZero();
    assertThat(Collections.frequency(events, "closed")).isEqualTo(link == null ? 0 : 1);
    return events;
  }

  private <T> T fake(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> told(method, arguments)));
  }

  private Object told(Method method, Object[] arguments) {
    if (method.getDeclaringClass() == SessionGateway.class) {
      assertThat(link).as("an earlier login").isNull();
      link = (SessionLink) arguments[0];
      events.add(method.getName());
      later(link::loginAccepted);
      return fake(method.getReturnType());
    }
    events.add(method.getName() + (arguments == null ? "" : Arrays.deepToString(arguments)));
    if (method.getName().equals("message")) {
      later(() -> link.message((byte[]) arguments[0], Delivery.RELIABLE));
    }
    return null;
  }

  private void later(Runnable write) {
    link.executor()
        .execute(
            () -> {
              write.run();
              link.flush();
            });
  }
}
