package io.sgs.engine.net;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class AcceptorTest {
  @Test
  void runningOutOfFilesBacksOffAndLogsOnceAMinute() {
    var logger = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(AcceptorTest.class);
    var lines = new ListAppender<ILoggingEvent>();
    lines.start();
    logger.addAppender(lines);
    EmbeddedChannel listener = new EmbeddedChannel();
    listener.freezeTime();
    QuietLog log = new QuietLog(logger, listener.eventLoop().ticker()::nanoTime);
    listener.pipeline().addLast(new Acceptor(socket -> {}, new ConnectionLimit(100), log));

    for (int attempt = 0; attempt <= 600; attempt++) {
      listener.pipeline().fireExceptionCaught(new IOException("Too many open files"));
      assertThat(listener.config().isAutoRead()).isFalse();
      listener.advanceTimeBy(Acceptor.RETRY_DELAY.toNanos(), TimeUnit.NANOSECONDS);
      listener.runPendingTasks();
      assertThat(listener.config().isAutoRead()).isTrue();
    }

    assertThat(lines.list).hasSize(2);
    assertThat(lines.list.get(1).getFormattedMessage())
        .contains("Too many open files", "ulimit -n", "599 more");
  }
}
