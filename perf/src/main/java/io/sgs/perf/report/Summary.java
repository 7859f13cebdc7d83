package io.sgs.perf.report;

import com.google.common.collect.ImmutableMap;
import io.sgs.perf.machine.Machine;
import io.sgs.perf.trial.Answer;
import io.sgs.perf.trial.Outcome;
import io.sgs.perf.trial.Unit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A whole run.
 *
 * @param load the load in a sentence
 * @param timed what p50, p99 and max are the times of
 * @param missed the thresholds that were not met
 */
public record Summary(
    String scenario,
    String load,
    String timed,
    String transport,
    String command,
    Instant started,
    List<String> serverJvmOptions,
    Machine machine,
    List<Series> series,
    List<String> missed) {

  public List<String> failures() {
    return remarks(run -> Stream.ofNullable(run.failure()));
  }

  List<String> notes() {
    return remarks(run -> run.notes().stream());
  }

  private List<String> remarks(Function<Outcome, Stream<String>> of) {
    return series.stream()
        .flatMap(
            each -> each.runs().stream().flatMap(of).map(remark -> each.label() + ": " + remark))
        .distinct()
        .toList();
  }

  /** Names the series in front of its text, unless it is the only one. */
  String labelled(Series one, String text) {
    return series.size() == 1 ? text : one.label() + ": " + text;
  }

  /** The parts of an answer that follow its headline, by their titles. */
  static Map<String, String> parts(Answer answer) {
    return ImmutableMap.of(
        "Load", answer.load(), "Limit", answer.limit(), "Advice", answer.advice());
  }

  String verdict() {
    return !failures().isEmpty() ? "failed" : missed.isEmpty() ? "passed" : "missed a threshold";
  }

  Table table() {
    List<String> names = Table.figureNames(series);
    return series.get(0).variant().size() > 1 && !names.isEmpty()
        ? Table.ofVariants(series, names.get(0))
        : Table.ofFigures(series);
  }

  String caption() {
    int runs = series.get(0).runs().size();
    return "%s; p50, p99 and max are the times of %s; CPU is in percent of one core."
        .formatted(runs == 1 ? "One run" : "The median of " + runs + " runs", timed);
  }

  /** For a series of several runs, each one's headline figure, to show the spread. */
  List<String> spreads() {
    return series.stream()
        .filter(each -> each.runs().size() > 1 && !each.medians().isEmpty())
        .map(
            each ->
                "%s, %s by run: %s"
                    .formatted(
                        each.label(),
                        each.medians().get(0).name(),
                        each.runs().stream()
                            .map(run -> run.figures().isEmpty() ? "-" : run.figures().get(0).text())
                            .collect(Collectors.joining("; "))))
        .toList();
  }

  String hardware() {
    Long socketBytes = machine.kernelBytesPerSocket();
    return "%d cores of %s, %s of memory, %s; a sync takes %s on %s%s."
        .formatted(
            machine.cores(),
            machine.cpu(),
            Unit.BYTES.format((double) machine.memoryBytes()),
            machine.system(),
            Unit.MILLISECONDS.format(machine.syncMillis()),
            machine.storeFileSystem(),
            socketBytes == null
                ? ""
                : "; the kernel keeps " + Unit.BYTES.format((double) socketBytes) + " per socket");
  }

  /** As it is printed at the end of a run. */
  public String text() {
    List<String> lines = new ArrayList<>(List.of(""));
    for (Series each : series) {
      each.answer()
          .ifPresent(
              answer -> {
                lines.addAll(List.of(labelled(each, answer.headline()), ""));
                parts(answer).forEach((title, text) -> lines.add(paragraph(title, text)));
                lines.add("");
              });
    }
    lines.addAll(List.of(scenario + ": " + load, hardware(), ""));
    if (!Table.figureNames(series).isEmpty()) {
      lines.addAll(List.of(table().text(), caption()));
    }
    lines.addAll(spreads());
    lines.addAll(notes());
    failures().forEach(failure -> lines.add("FAILED " + failure));
    missed.forEach(threshold -> lines.add("MISSED " + threshold));
    // Faults and log lines quote the server, which must not be able to steer a terminal.
    return String.join("\n", lines).replaceAll("[\\p{Cc}&&[^\n]]", " ") + "\n";
  }

  /** Wraps the text between words, in a column beside its title. */
  private static String paragraph(String title, String text) {
    return "  %-8s%s"
        .formatted(title + ":", text.replaceAll("(?=.{89})(.{1,88}) ", "$1\n" + " ".repeat(10)));
  }
}
