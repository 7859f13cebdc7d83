package io.sgs.perf.report;

import com.google.common.collect.Lists;
import io.sgs.perf.trial.Column;
import io.sgs.perf.trial.Outcome;
import io.sgs.perf.trial.Sample;
import io.sgs.perf.trial.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Draws one column over time, as SVG. Times are on a logarithmic scale, as they span decades. */
final class Plot {
  /** Okabe and Ito's, which the colour-blind can tell apart. */
  private static final List<String> COLOURS =
      List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999");

  private static final Set<String> UNMEASURED_PHASES =
      Set.of("fill", "login", "warm-up", "audit", "settle");
  private static final int MAX_POINTS = 300;
  private static final int WIDTH = 380;
  private static final int LEFT = 72;
  private static final int RIGHT = 362;
  private static final int TOP = 10;
  private static final int BOTTOM = 150;
  private static final double LEAST_MILLIS = 0.01;

  private final Column column;
  private final boolean logarithmic;
  private final List<Double> levels = new ArrayList<>();
  private final double lastSecond;
  private final StringBuilder svg = new StringBuilder();

  private Plot(Column column, DoubleSummaryStatistics values, double lastSecond) {
    this.column = column;
    this.lastSecond = lastSecond;
    logarithmic = column.unit() == Unit.MILLISECONDS && column != Column.GC_PAUSE;
    if (logarithmic) {
      int lowest = (int) Math.floor(Math.log10(Math.max(values.getMin(), LEAST_MILLIS)));
      int highest = Math.max(lowest + 1, (int) Math.ceil(Math.log10(values.getMax())));
      IntStream.rangeClosed(lowest, highest).forEach(power -> levels.add(Math.pow(10, power)));
    } else {
      double scale = column.unit() == Unit.BYTES ? 1 << 20 : 1;
      double step = scale * roundStep(values.getMax() / scale / 4);
      IntStream.rangeClosed(0, Math.max(1, (int) Math.ceil(values.getMax() / step)))
          .forEach(i -> levels.add(i * step));
    }
  }

  static String colour(int series) {
    return COLOURS.get(series % COLOURS.size());
  }

  /** Empty if nothing is known of the column. */
  static Optional<String> html(List<Series> all, Column column) {
    List<Sample> samples =
        all.stream()
            .flatMap(series -> series.runs().stream())
            .flatMap(run -> run.samples().stream())
            .toList();
    var values =
        samples.stream()
            .mapToDouble(sample -> sample.get(column))
            .filter(Double::isFinite)
            .summaryStatistics();
    if (values.getCount() == 0) {
      return Optional.empty();
    }
    var plot =
        new Plot(column, values, samples.stream().mapToDouble(Sample::seconds).max().orElseThrow());
    plot.drawAxes();
    for (int i = 0; i < all.size(); i++) {
      for (Outcome run : all.get(i).runs()) {
        plot.drawLine(run.samples(), colour(i), 0.35, sample -> true);
        plot.drawLine(
            run.samples(), colour(i), 1, sample -> !UNMEASURED_PHASES.contains(sample.phase()));
      }
    }
    return Optional.of(
        "<div class=plot><svg viewBox='0 0 %s 172' role=img aria-label='%s'>%s</svg>%s</div>"
            .formatted(
                WIDTH,
                column.label(),
                plot.svg,
                Readouts.html(
                    all, column, plot.lastSecond, seconds -> 100 * plot.x(seconds) / WIDTH)));
  }

  /** The least of 1, 2, 5, 10, 20 and so on that is at least {@code rough}. */
  private static double roundStep(double rough) {
    double decade = Math.pow(10, Math.floor(Math.log10(Math.max(1, rough))));
    return decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
  }

  private void drawAxes() {
    for (double level : levels) {
      svg.append(
          String.format(
              Locale.ROOT,
              "<line x1='%d' x2='%d' y1='%.1f' y2='%.1f'/><text x='%d' y='%.1f' text-anchor='end'>%s</text>",
              LEFT,
              RIGHT,
              y(level),
              y(level),
              LEFT - 6,
              y(level) + 4,
              column.unit().format(level).replaceFirst("\\.0+(?!\\d)", "")));
    }
    int unitSeconds = lastSecond > 4 * 3600 ? 3600 : lastSecond > 600 ? 60 : 1;
    String unit = unitSeconds == 3600 ? "h" : unitSeconds == 60 ? "min" : "s";
    long step = (long) roundStep(lastSecond / unitSeconds / 6);
    for (long tick = 0; tick * unitSeconds <= (long) lastSecond; tick += step) {
      svg.append(
          String.format(
              Locale.ROOT,
              "<text x='%.1f' y='%d' text-anchor='middle'>%d %s</text>",
              x((double) tick * unitSeconds),
              BOTTOM + 17,
              tick,
              unit));
    }
  }

  /** A long run is thinned to the highest sample of each stretch, so that no spike is lost. */
  private void drawLine(
      List<Sample> samples, String colour, double opacity, Predicate<Sample> wanted) {
    var path = new StringBuilder();
    boolean drawing = false;
    for (List<Sample> stretch : Lists.partition(samples, samples.size() / MAX_POINTS + 1)) {
      Optional<Sample> highest =
          stretch.stream()
              .filter(wanted)
              .filter(sample -> Double.isFinite(sample.get(column)))
              .max(Comparator.comparingDouble(sample -> sample.get(column)));
      if (highest.isPresent()) {
        // A step of no length makes a lone point show.
        path.append(
            String.format(
                Locale.ROOT,
                drawing ? "L%.1f %.1f" : "M%.1f %.1fh0",
                x(highest.get().seconds()),
                y(highest.get().get(column))));
      }
      drawing = highest.isPresent();
    }
    svg.append("<path stroke='%s' opacity='%s' d='%s'/>".formatted(colour, opacity, path));
  }

  private double x(double seconds) {
    return LEFT + (RIGHT - LEFT) * seconds / lastSecond;
  }

  private double y(double value) {
    double low = scaled(levels.get(0));
    return BOTTOM
        - (BOTTOM - TOP) * (scaled(value) - low) / (scaled(levels.get(levels.size() - 1)) - low);
  }

  private double scaled(double value) {
    return logarithmic ? Math.log10(Math.max(value, LEAST_MILLIS)) : value;
  }
}
