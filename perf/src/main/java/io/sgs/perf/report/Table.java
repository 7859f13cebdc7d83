package io.sgs.perf.report;

import com.google.common.base.Strings;
import io.sgs.perf.trial.Figure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Cells of text. The first row and the first column are headings. */
record Table(List<List<String>> rows) {
  /** A row for each figure; a column for each series, then for each comparison. */
  static Table ofFigures(List<Series> all) {
    List<Comparison> comparisons = Comparison.among(all);
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("", all.stream().map(Series::label), comparisons.stream().map(Comparison::label)));
    for (String name : figureNames(all)) {
      rows.add(
          row(
              name,
              all.stream().map(series -> series.median(name).map(Figure::text).orElse("")),
              comparisons.stream().map(comparison -> comparison.text(name))));
    }
    if (all.stream().anyMatch(series -> !series.limits().isEmpty())) {
      rows.add(
          row(
              "limited by",
              all.stream().map(Series::limits),
              comparisons.stream().map(unused -> "")));
    }
    return new Table(rows);
  }

  /** For several varied options: one figure, with the last option across and the rest down. */
  static Table ofVariants(List<Series> all, String name) {
    Series first = all.get(0);
    Map<String, List<String>> rows = new LinkedHashMap<>();
    Set<String> across = new LinkedHashSet<>();
    for (Series series : all) {
      int last = series.variant().size() - 1;
      across.add(series.variant().get(last));
      String cell =
          series.median(name).map(Figure::text).orElse("-")
              + " "
              + new Comparison(series, first).text(name);
      rows.computeIfAbsent(
              series.server() + " " + String.join(" ", series.variant().subList(0, last)),
              unused -> new ArrayList<>())
          .add(series.limits().isEmpty() ? cell : cell + " (" + series.limits() + ")");
    }
    List<List<String>> table = new ArrayList<>();
    table.add(row(name, across.stream(), Stream.of()));
    rows.forEach((heading, cells) -> table.add(row(heading, cells.stream(), Stream.of())));
    return new Table(table);
  }

  /** A row for each step of a search. */
  static Table ofSteps(List<List<Figure>> steps) {
    List<String> names = steps.stream().flatMap(List::stream).map(Figure::name).distinct().toList();
    List<List<String>> rows = new ArrayList<>(List.of(names));
    // A step lacks only figures that come last, those of rooms.
    steps.forEach(step -> rows.add(step.stream().map(Figure::text).toList()));
    return new Table(rows);
  }

  static List<String> figureNames(List<Series> all) {
    return all.stream()
        .flatMap(series -> series.medians().stream())
        .map(Figure::name)
        .distinct()
        .toList();
  }

  private static List<String> row(String heading, Stream<String> cells, Stream<String> more) {
    return Stream.concat(Stream.of(heading), Stream.concat(cells, more)).toList();
  }

  String text() {
    var text = new StringBuilder();
    for (List<String> row : rows) {
      var line = new StringBuilder(Strings.padEnd(row.get(0), width(0), ' '));
      for (int column = 1; column < row.size(); column++) {
        line.append(Strings.padStart(row.get(column), width(column) + 3, ' '));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  private int width(int column) {
    return rows.stream()
        .filter(row -> column < row.size())
        .mapToInt(row -> row.get(column).length())
        .max()
        .orElse(0);
  }
}
