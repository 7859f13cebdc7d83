package io.sgs.launcher;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.JsonEncoder;
import ch.qos.logback.classic.jul.LevelChangePropagator;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.nio.charset.StandardCharsets;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/**
 * Sends the log to standard output, unless the user names a Logback file. Logback finds this class.
 */
public final class ConsoleLogging extends ContextAwareBase implements Configurator {
  @Override
  public ExecutionStatus configure(LoggerContext context) {
    if (userHasOwnSetup()) {
      return ExecutionStatus.INVOKE_NEXT_IF_ANY;
    }
    var layout = new LineLayout();
    layout.setContext(context);
    layout.start();
    var encoder = new LayoutWrappingEncoder<ILoggingEvent>();
    encoder.setContext(context);
    encoder.setCharset(StandardCharsets.UTF_8);
    encoder.setLayout(layout);
    encoder.start();
    logTo(context, encoder);
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.INFO);

    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  private static void logTo(LoggerContext context, Encoder<ILoggingEvent> encoder) {
    var console = new ConsoleAppender<ILoggingEvent>();
    console.setContext(context);
    console.setEncoder(encoder);
    console.start();
    var root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.detachAndStopAllAppenders();
    root.addAppender(console);
  }

  static void useJson() {
    if (!userHasOwnSetup() && LoggerFactory.getILoggerFactory() instanceof LoggerContext context) {
      var encoder = new JsonEncoder();
      encoder.setContext(context);
      encoder.setWithFormattedMessage(true);
      encoder.setWithMessage(false);
      encoder.setWithArguments(false);
      encoder.setWithContext(false);
      encoder.setWithSequenceNumber(false);
      encoder.setWithNanoseconds(false);
      encoder.start();
      logTo(context, encoder);
    }
  }

  /** Darkstar games log through java.util.logging. Uncaught exceptions take the same way. */
  static void captureJavaLogging() {
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
    if (LoggerFactory.getILoggerFactory() instanceof LoggerContext context) {
      var levels = new LevelChangePropagator();
      levels.setContext(context);
      levels.start();
      context.addListener(levels);
      TransactionMdc.install(context);
    }
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) ->
            LoggerFactory.getLogger(ConsoleLogging.class).error("Uncaught exception", failure));
  }

  static void setLevel(String level) {
    if (!userHasOwnSetup() && LoggerFactory.getILoggerFactory() instanceof LoggerContext context) {
      Level chosen = Level.toLevel(level);
      context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(chosen);
      // The connection pool narrates each start and stop.
      context
          .getLogger("com.zaxxer.hikari")
          .setLevel(chosen.equals(Level.INFO) ? Level.WARN : null);
    }
  }

  private static boolean userHasOwnSetup() {
    return System.getProperty("logback.configurationFile") != null;
  }
}
