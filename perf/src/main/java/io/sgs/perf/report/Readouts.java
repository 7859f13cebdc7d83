package io.sgs.perf.report;

import com.google.common.html.HtmlEscapers;
import io.sgs.perf.trial.Column;
import io.sgs.perf.trial.Outcome;
import io.sgs.perf.trial.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;

/**
 * The values that a plot shows under the pointer. Each stretch of time is a clear strip over the
 * plot, whose text the page's style reveals on hover, so the report still needs no script.
 */
final class Readouts {
  private static final int MAX_STRIPS = 100;

  private final Column column;
  private final double lastSecond;
  private final int secondsPerStrip;

  private Readouts(Column column, double lastSecond) {
    this.column = column;
    this.lastSecond = lastSecond;
    secondsPerStrip = (int) (lastSecond / (MAX_STRIPS - 1)) + 1;
  }

  /** {@code percentAt} places a time on the plot, as a percentage of its width. */
  static String html(
      List<Series> all, Column column, double lastSecond, DoubleUnaryOperator percentAt) {
    return new Readouts(column, lastSecond).write(all, percentAt);
  }

  private String write(List<Series> all, DoubleUnaryOperator percentAt) {
    var highest = new ArrayList<List<double[]>>();
    all.forEach(series -> highest.add(series.runs().stream().map(this::highestByStrip).toList()));
    var html = new StringBuilder();
    for (int strip = 0; strip <= stripOf(lastSecond); strip++) {
      var lines = new StringBuilder();
      for (int i = 0; i < all.size(); i++) {
        lines.append(line(all.get(i).label(), highest.get(i), strip));
      }
      if (!lines.isEmpty()) {
        double left = percentAt.applyAsDouble(Math.max(0, (strip - 0.5) * secondsPerStrip));
        double right =
            percentAt.applyAsDouble(Math.min(lastSecond, (strip + 0.5) * secondsPerStrip));
        html.append(
            String.format(
                Locale.ROOT,
                "<i style='left:%.2f%%;width:%.2f%%'></i><p class=%s>%s %,d s%s</p>",
                left,
                right - left,
                left < 50 ? "early" : "late", // The text goes on the side away from the pointer.
                secondsPerStrip == 1 ? "At" : "Highest around",
                strip * secondsPerStrip,
                lines));
      }
    }
    return html.toString();
  }

  /** A series with a value for each of its runs, or nothing if none of them has one. */
  private String line(String label, List<double[]> runs, int strip) {
    if (runs.stream().allMatch(run -> Double.isNaN(run[strip]))) {
      return "";
    }
    return runs.stream()
        .map(run -> column.unit().format(run[strip]))
        .collect(
            Collectors.joining(" · ", "\n" + HtmlEscapers.htmlEscaper().escape(label) + ": ", ""));
  }

  private double[] highestByStrip(Outcome run) {
    double[] highest = new double[stripOf(lastSecond) + 1];
    Arrays.fill(highest, Double.NaN);
    for (Sample sample : run.samples()) {
      int strip = stripOf(sample.seconds());
      double value = sample.get(column);
      if (Double.isFinite(value) && (Double.isNaN(highest[strip]) || value > highest[strip])) {
        highest[strip] = value;
      }
    }
    return highest;
  }

  private int stripOf(double seconds) {
    return (int) Math.round(seconds / secondsPerStrip);
  }
}
