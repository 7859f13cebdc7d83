package io.sgs.engine.auth;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import com.google.common.base.Throwables;
import org.slf4j.LoggerFactory;

/** All that an operator could come to read: the log at every level, and exceptions in full. */
final class Shown extends AppenderBase<ILoggingEvent> implements AutoCloseable {
  private final Logger logger = (Logger) LoggerFactory.getLogger("io.sgs");
  private final Level level = logger.getLevel();
  private final StringBuilder text = new StringBuilder();

  Shown() {
    start();
    logger.addAppender(this);
    logger.setLevel(Level.TRACE);
  }

  synchronized void add(Throwable thrown) {
    if (thrown != null) {
      text.append(Throwables.getStackTraceAsString(thrown));
    }
  }

  synchronized String text() {
    return text.toString();
  }

  @Override
  protected synchronized void append(ILoggingEvent event) {
    text.append(event.getFormattedMessage()).append('\n');
    text.append(ThrowableProxyUtil.asString(event.getThrowableProxy()));
  }

  @Override
  public void close() {
    logger.setLevel(level);
    logger.detachAppender(this);
  }
}
