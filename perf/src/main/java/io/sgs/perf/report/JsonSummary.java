package io.sgs.perf.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sgs.perf.trial.Answer;
import io.sgs.perf.trial.Figure;
import io.sgs.perf.trial.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A summary for programs. */
final class JsonSummary {
  private static final ObjectMapper JSON = new ObjectMapper();

  private JsonSummary() {}

  static String of(Summary summary) throws IOException {
    ObjectNode root =
        JSON.createObjectNode()
            .put("scenario", summary.scenario())
            .put("verdict", summary.verdict())
            .put("command", summary.command())
            .put("transport", summary.transport())
            .put("started", summary.started().toString())
            .putPOJO("versions", Software.versions())
            .putPOJO("serverJvmOptions", summary.serverJvmOptions())
            .putPOJO("machine", summary.machine())
            .putPOJO("failures", summary.failures())
            .putPOJO("missedThresholds", summary.missed());
    ArrayNode all = root.putArray("series");
    summary.series().forEach(series -> write(all.addObject(), series));
    ArrayNode comparisons = root.putArray("comparisons");
    Comparison.among(summary.series())
        .forEach(comparison -> write(comparisons.addObject(), comparison));
    return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(root) + "\n";
  }

  private static void write(ObjectNode node, Series series) {
    write(node.put("label", series.label()).putObject("medians"), series.medians());
    ArrayNode runs = node.putArray("runs");
    for (Outcome run : series.runs()) {
      write(
          runs.addObject()
              .put("limit", run.limit())
              .put("failure", run.failure())
              .putPOJO("answer", answer(run.answer()))
              .putPOJO("notes", notes(run))
              .putObject("figures"),
          run.figures());
    }
  }

  private static @Nullable ObjectNode answer(@Nullable Answer answer) {
    return answer == null
        ? null
        : JSON.createObjectNode()
            .put("headline", answer.headline())
            .put("load", answer.load())
            .put("limit", answer.limit())
            .put("advice", answer.advice());
  }

  /** A search's conclusion is its last note, where programs written for 0.1.0 look for it. */
  private static List<String> notes(Outcome run) {
    return Stream.concat(
            run.notes().stream(),
            Stream.ofNullable(run.answer())
                .map(
                    answer -> String.join(" ", answer.headline(), answer.limit(), answer.advice())))
        .toList();
  }

  private static void write(ObjectNode node, List<Figure> figures) {
    figures.forEach(
        figure ->
            node.putObject(figure.name())
                .put("value", figure.value())
                .put("unit", figure.unit().key()));
  }

  private static void write(ObjectNode node, Comparison comparison) {
    ObjectNode ratios =
        node.put("of", comparison.subject().label())
            .put("to", comparison.reference().label())
            .putObject("ratios");
    for (Figure figure : comparison.subject().medians()) {
      double ratio = comparison.ratio(figure.name());
      if (Double.isFinite(ratio)) {
        ratios.put(figure.name(), ratio);
      }
    }
  }
}
