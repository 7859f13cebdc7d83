package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LineLayoutTest {
  @Test
  void textCannotStartALineOrSteerATerminal() {
    assertThat(layOut(null, "zoë\r\nINFO \u001b[2J\u0085\u2028\u202e"))
        .singleElement()
        .asString()
        .endsWith("Game: from zoë\\r\\nINFO \\u001b[2J\\u0085\\u2028\\u202e");
  }

  @Test
  void everyLineOfAStackIsIndentedAndEscaped() {
    var cause = new IllegalStateException("b\nforged");
    var failure = new RuntimeException("a\nforged", cause);
    failure.addSuppressed(new IOException("c\nforged"));
    cause.initCause(failure);
    List<String> lines = layOut(failure, "ann");
    assertThat(lines.subList(1, lines.size()))
        .allMatch(line -> line.startsWith("\t"))
        .containsSubsequence(
            "\tjava.lang.RuntimeException: a\\nforged",
            "\t\tSuppressed: java.io.IOException: c\\nforged",
            "\tCaused by: java.lang.IllegalStateException: b\\nforged")
        .anyMatch(line -> line.startsWith("\t\tat io.sgs.launcher.LineLayoutTest"));
  }

  @Test
  void longTextIsCutShort() {
    String text = "\0".repeat(65_000);
    assertThat(layOut(new IllegalStateException(text), text))
        .allMatch(line -> line.length() < 4100)
        .filteredOn(line -> line.endsWith(" more characters)"))
        .hasSize(2);
  }

  private static List<String> layOut(Throwable failure, String text) {
    var logger = new LoggerContext().getLogger("a.Game");
    var event = new LoggingEvent("", logger, Level.WARN, "from {}", failure, new Object[] {text});
    event.setMDCPropertyMap(Map.of());
    return new LineLayout().doLayout(event).lines().toList();
  }
}
