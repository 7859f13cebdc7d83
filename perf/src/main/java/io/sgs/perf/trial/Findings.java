package io.sgs.perf.trial;

import io.sgs.perf.generator.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what a trial finds, so that a failure keeps what came before it. */
public final class Findings {
  private final List<Figure> figures = new ArrayList<>();
  private final List<Figure> asides = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Sample> samples = new ArrayList<>();
  private @Nullable String limit;
  private @Nullable Answer answer;

  Findings() {}

  /** Adds a figure, unless it is unknown. The first is the headline. */
  public void add(String name, double value, Unit unit) {
    if (Double.isFinite(value)) {
      figures.add(new Figure(name, value, unit));
    }
  }

  /** Adds a figure that goes after the scenario's own, unless it is unknown. */
  public void aside(String name, double value, Unit unit) {
    if (Double.isFinite(value)) {
      asides.add(new Figure(name, value, unit));
    }
  }

  public void addPercentiles(Window window, Timing timing) {
    add(Figure.P50, window.millis(timing, 50), Unit.MILLISECONDS);
    add(Figure.P99, window.millis(timing, 99), Unit.MILLISECONDS);
    add(Figure.MAX, window.millis(timing, 100), Unit.MILLISECONDS);
  }

  public void note(String note) {
    notes.add(note);
  }

  public void noteGeneratorLimit(Window window) {
    window
        .generatorLimit()
        .ifPresent(
            why ->
                note(
                    "The generator, not the server, was the limit: "
                        + why
                        + ". Add --threads or drones."));
  }

  /** Records what ended a search. */
  public void conclude(String limit, Answer answer) {
    this.limit = limit;
    this.answer = answer;
  }

  void sampled(Sample sample) {
    samples.add(sample);
  }

  Outcome outcome(@Nullable String failure) {
    return new Outcome(
        Stream.concat(figures.stream(), asides.stream()).toList(),
        List.copyOf(notes),
        samples,
        limit,
        failure == null ? answer : null,
        failure);
  }
}
