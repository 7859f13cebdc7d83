package io.sgs.launcher;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.LayoutBase;
import io.sgs.engine.txn.LogContext;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line per event, followed by the indented lines of its stack if it has one. Text from the
 * event is escaped, so a player's name or message cannot start a line or steer a terminal.
 */
final class LineLayout extends LayoutBase<ILoggingEvent> {
  /** Enough to see where a failure came from; an overflowed stack has 1024. */
  private static final int MAX_FRAMES = 100;

  /** A game's exception may quote all of a player's message. */
  private static final int MAX_LINE_CHARS = 4000;

  /** A game's name for a transaction, such as {@code shop.buy}, has no package. */
  private static final Pattern PACKAGE = Pattern.compile("^(?:[a-z_]\\w*+\\.)++(?=[A-Z])");

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  @Override
  public String doLayout(ILoggingEvent event) {
    String logger = event.getLoggerName();
    var out = new StringBuilder();
    line(
        out,
        "",
        "%s %-5s [%s%s] %s: %s"
            .formatted(
                TIME.format(event.getInstant()),
                event.getLevel(),
                event.getThreadName(),
                transactionOf(event),
                logger.substring(logger.lastIndexOf('.') + 1),
                event.getFormattedMessage()));
    stack(out, "\t", "", event.getThrowableProxy());
    return out.toString();
  }

  private static String transactionOf(ILoggingEvent event) {
    String task = event.getMDCPropertyMap().get(LogContext.TASK);
    return task == null
        ? ""
        : " %s for '%s'"
            .formatted(
                PACKAGE.matcher(task).replaceFirst(""),
                event.getMDCPropertyMap().get(LogContext.PLAYER));
  }

  static String escape(@Nullable String text) {
    var out = new StringBuilder();
    for (char c : String.valueOf(text).toCharArray()) {
      switch (c) {
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        default -> {
          if (steersDisplay(c)) {
            out.append("\\u%04x".formatted((int) c));
          } else {
            out.append(c);
          }
        }
      }
    }
    return out.toString();
  }

  /** Controls, Unicode's line and paragraph separators, and changes of writing direction. */
  private static boolean steersDisplay(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  private static void stack(
      StringBuilder out, String indent, String label, @Nullable IThrowableProxy failure) {
    if (failure == null) {
      return;
    }
    String message = failure.getMessage();
    line(out, indent, label + failure.getClassName() + (message == null ? "" : ": " + message));
    var frames = failure.getStackTraceElementProxyArray();
    int shown = Math.min(frames.length - failure.getCommonFrames(), MAX_FRAMES);
    for (int i = 0; i < shown; i++) {
      line(out, indent + "\t", frames[i].getSTEAsString());
    }
    if (shown < frames.length) {
      line(out, indent + "\t", "... " + (frames.length - shown) + " more");
    }
    if (failure.getSuppressed() != null) {
      for (IThrowableProxy suppressed : failure.getSuppressed()) {
        stack(out, indent + "\t", "Suppressed: ", suppressed);
      }
    }
    stack(out, indent, "Caused by: ", failure.getCause());
  }

  private static void line(StringBuilder out, String indent, String text) {
    String line = escape(text);
    out.append(indent).append(line, 0, Math.min(line.length(), MAX_LINE_CHARS));
    if (line.length() > MAX_LINE_CHARS) {
      out.append("... (").append(line.length() - MAX_LINE_CHARS).append(" more characters)");
    }
    out.append(System.lineSeparator());
  }
}
