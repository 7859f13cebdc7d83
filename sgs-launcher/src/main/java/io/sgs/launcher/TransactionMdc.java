package io.sgs.launcher;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggerContextListener;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import io.sgs.engine.txn.LogContext;
import org.slf4j.Marker;

/** Fills the MDC just before an event is logged, so that a silent transaction pays nothing. */
final class TransactionMdc extends TurboFilter implements LoggerContextListener {
  static void install(LoggerContext context) {
    var filter = new TransactionMdc();
    filter.onReset(context);
    context.addListener(filter);
  }

  @Override
  public FilterReply decide(
      Marker marker, Logger logger, Level level, String format, Object[] params, Throwable thrown) {
    if (level.isGreaterOrEqual(logger.getEffectiveLevel())) {
      LogContext.fillMdc();
    }
    return FilterReply.NEUTRAL;
  }

  /** Reloading a Logback file drops every filter. */
  @Override
  public void onReset(LoggerContext context) {
    start();
    context.addTurboFilter(this);
  }

  @Override
  public boolean isResetResistant() {
    return true;
  }

  @Override
  public void onStart(LoggerContext context) {}

  @Override
  public void onStop(LoggerContext context) {}

  @Override
  public void onLevelChange(Logger logger, Level level) {}
}
