package io.sgs.perf.report;

import com.google.common.collect.Lists;
import io.sgs.perf.trial.Column;
import io.sgs.perf.trial.Sample;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Shows each sample: as a panel that redraws itself on a terminal, and otherwise as a line. */
public final class LiveView {
  private static final int CELLS_PER_ROW = 3;
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final PrintWriter out;
  private final boolean terminal;
  private int linesDrawn;

  public LiveView(PrintWriter out, boolean terminal) {
    this.out = out;
    this.terminal = terminal;
  }

  /** Prints a line that stays. */
  public void say(String line) {
    erase();
    out.println(line);
    out.flush();
  }

  public void show(String series, Sample sample) {
    String when =
        String.format(Locale.ROOT, "%s %3.0fs %-7s", series, sample.seconds(), sample.phase());
    if (terminal) {
      drawPanel(when, sample);
    } else {
      out.println(
          Arrays.stream(Column.values())
              .map(
                  column ->
                      column.label()
                          + "="
                          + column.unit().format(sample.get(column)).replace(" ", ""))
              .collect(Collectors.joining(" ", when + " ", "")));
    }
    out.flush();
  }

  /** A line that wrapped would outlast the next erase, so the terminal is told to cut it short. */
  private void drawPanel(String title, Sample sample) {
    erase();
    var panel = new StringBuilder(WRAP_OFF).append(title).append('\n');
    var rows = Lists.partition(List.of(Column.values()), CELLS_PER_ROW);
    for (List<Column> row : rows) {
      for (Column column : row) {
        panel.append(
            "  %-10s%12s  ".formatted(column.label(), column.unit().format(sample.get(column))));
      }
      panel.append('\n');
    }
    out.print(panel.append(WRAP_ON));
    linesDrawn = 1 + rows.size();
  }

  private void erase() {
    if (linesDrawn > 0) {
      out.print("\033[" + linesDrawn + "A\033[J");
      linesDrawn = 0;
    }
  }
}
