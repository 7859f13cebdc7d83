package io.sgs.launcher.dev;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.ThrottledLog;
import io.sgs.engine.schedule.GameFailures;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Turns the game's exceptions into problems. The engine hands over those of callbacks, tasks, jobs
 * and rooms. The rest are found in the log: stuck code, retries that go on, and whatever a library
 * or the game itself logs with a stack.
 */
final class Exceptions implements GameFailures {
  private final Problems problems;
  private final Clock clock;
  private final Supplier<String> servingBuild;
  private volatile ThrottledLog log;

  Exceptions(Problems problems, Clock clock, Supplier<String> servingBuild) {
    this.problems = problems;
    this.clock = clock;
    this.servingBuild = servingBuild;
    log = new ThrottledLog(GameFailures.class, clock);
  }

  /** One build's flood of exceptions must not keep the next one's out of the log. */
  void resetThrottle() {
    log = new ThrottledLog(GameFailures.class, clock);
  }

  @Override
  public void failed(String what, Throwable failure) {
    log.warn("{} failed.", what, failure);
    problems.thrown(what + " failed.", failure, servingBuild.get());
  }

  @Override
  public void willRetry(String what, Throwable failure) {
    problems.thrown(what + " failed, and will be tried again.", failure, servingBuild.get());
  }

  void watchLog() {
    if (LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME) instanceof Logger root) {
      var appender =
          new AppenderBase<ILoggingEvent>() {
            @Override
            protected void append(ILoggingEvent event) {
              logged(event);
            }
          };
      appender.setContext(root.getLoggerContext());
      appender.start();
      root.addAppender(appender);
    }
  }

  private void logged(ILoggingEvent event) {
    if (event.getLevel().isGreaterOrEqual(Level.WARN)
        && event.getThrowableProxy() instanceof ThrowableProxy thrown
        && !event.getLoggerName().equals(GameFailures.class.getName())) {
      problems.thrown(event.getFormattedMessage(), thrown.getThrowable(), servingBuild.get());
    }
  }
}
