package io.sgs.perf.report;

import com.google.common.math.Quantiles;
import io.sgs.perf.trial.Answer;
import io.sgs.perf.trial.Figure;
import io.sgs.perf.trial.Outcome;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The runs of one server in one variant of the load.
 *
 * @param variant the value of each varied option
 */
public record Series(String server, List<String> variant, List<Outcome> runs) {
  public String label() {
    return variant.isEmpty() ? server : server + " " + String.join(" ", variant);
  }

  /** Each figure's median over the runs that gave it. */
  public List<Figure> medians() {
    Map<String, List<Figure>> byName =
        runs.stream()
            .flatMap(run -> run.figures().stream())
            .collect(Collectors.groupingBy(Figure::name, LinkedHashMap::new, Collectors.toList()));
    return byName.values().stream().map(Series::median).toList();
  }

  public Optional<Figure> median(String name) {
    return medians().stream().filter(figure -> figure.name().equals(name)).findFirst();
  }

  /** What ended its searches; empty if the scenario is none. */
  String limits() {
    return runs.stream()
        .map(Outcome::limit)
        .filter(Objects::nonNull)
        .distinct()
        .collect(Collectors.joining(" or "));
  }

  /** The answer of the run that held the median number of clients, if the scenario is a search. */
  Optional<Answer> answer() {
    List<Outcome> sorted =
        runs.stream()
            .filter(run -> run.answer() != null)
            .sorted(Comparator.comparingDouble(Series::clients))
            .toList();
    return sorted.stream()
        .skip(Math.max(0, sorted.size() - 1) / 2)
        .findFirst()
        .map(Outcome::answer);
  }

  private static double clients(Outcome run) {
    return run.figures().stream()
        .filter(figure -> figure.name().equals(Figure.CLIENTS))
        .mapToDouble(Figure::value)
        .sum();
  }

  private static Figure median(List<Figure> figures) {
    double value = Quantiles.median().compute(figures.stream().map(Figure::value).toList());
    return new Figure(figures.get(0).name(), value, figures.get(0).unit());
  }
}
