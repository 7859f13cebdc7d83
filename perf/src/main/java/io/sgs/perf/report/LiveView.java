package io.sgs.perf.report;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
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

  private void drawPanel(String title, Sample sample) {
    erase();
    out.println(Ascii.truncate(title, 78, "..."));
    var rows = Lists.partition(List.of(Column.values()), CELLS_PER_ROW);
    for (List<Column> row : rows) {
      for (Column column : row) {
        out.print(
            "  "
                + Strings.padEnd(column.label(), 10, ' ')
                + Strings.padStart(column.unit().format(sample.get(column)), 12, ' ')
                + "  ");
      }
      out.println();
    }
    linesDrawn = 1 + rows.size();
  }

  private void erase() {
    if (linesDrawn > 0) {
      out.print("\033[" + linesDrawn + "A\033[J");
      linesDrawn = 0;
    }
  }
}
