package io.sgs.engine.testing;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.sgs.engine.runtime.QueuedLogger;
import java.time.Duration;
import java.util.List;
import org.slf4j.LoggerFactory;

/** What one class logs as a warning or worse, until this is closed. */
public final class Warnings implements AutoCloseable {
  private final ListAppender<ILoggingEvent> heard = new ListAppender<>();
  private final Logger log;
  private final Level least;

  public Warnings(Class<?> source) {
    this(source, Level.WARN);
  }

  /** Takes the lines of a lower level too. */
  public Warnings(Class<?> source, Level least) {
    this.least = least;
    log = (Logger) LoggerFactory.getLogger(source);
    log.setLevel(least);
    heard.start();
    log.addAppender(heard);
  }

  public List<String> lines() {
    QueuedLogger.flush(Duration.ofSeconds(60));
    synchronized (heard) {
      return heard.list.stream()
          .filter(event -> event.getLevel().isGreaterOrEqual(least))
          .map(ILoggingEvent::getFormattedMessage)
          .toList();
    }
  }

  @Override
  public void close() {
    log.detachAppender(heard);
    log.setLevel(null);
  }
}
