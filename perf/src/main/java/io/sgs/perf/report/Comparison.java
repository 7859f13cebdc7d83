package io.sgs.perf.report;

import io.sgs.perf.trial.Figure;
import io.sgs.perf.trial.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One series' medians as multiples of another's. */
record Comparison(Series subject, Series reference) {
  /** Compares the first server with each other, and each variant on it with the first variant. */
  static List<Comparison> among(List<Series> all) {
    List<Comparison> comparisons = new ArrayList<>();
    Series first = all.get(0);
    Series ours = first;
    for (Series series : all.subList(1, all.size())) {
      if (series.server().equals(first.server())) {
        ours = series;
        comparisons.add(new Comparison(series, first));
      } else {
        comparisons.add(new Comparison(ours, series));
      }
    }
    return comparisons;
  }

  String label() {
    return subject.label() + " / " + reference.label();
  }

  /** NaN if either lacks the figure. */
  double ratio(String name) {
    double divisor = value(reference, name);
    return divisor > 0 ? value(subject, name) / divisor : Double.NaN;
  }

  /** The ratio; for a percentile, the difference too. */
  String text(String name) {
    double ratio = ratio(name);
    if (Double.isNaN(ratio)) {
      return "";
    }
    String text = String.format(Locale.ROOT, ratio < 0.1 ? "%.3fx" : "%.2fx", ratio);
    double more = value(subject, name) - value(reference, name);
    return name.equals(Figure.P50) || name.equals(Figure.P99)
        ? "%s (%s%s)".formatted(text, more < 0 ? "" : "+", Unit.MILLISECONDS.format(more))
        : text;
  }

  private static double value(Series series, String name) {
    return series.median(name).map(Figure::value).orElse(Double.NaN);
  }
}
