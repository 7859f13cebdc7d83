package io.sgs.perf.report;

import com.google.common.html.HtmlEscapers;
import io.sgs.perf.trial.Answer;
import io.sgs.perf.trial.Column;
import io.sgs.perf.trial.Figure;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A summary as one page, with no script and nothing to fetch. */
final class HtmlReport {
  private static final String STYLE =
      """
      :root { color-scheme: light dark; --faint: #8884; --dim: #777f8a; }
      body { font: 15px/1.45 system-ui, sans-serif; max-width: 1180px; margin: 2em auto; padding: 0 1em; }
      h1 { margin-bottom: 0; } h2 { margin-top: 1.6em; font-size: 1.15em; }
      h1 span { font-size: .5em; vertical-align: middle; color: #fff; padding: .2em .7em; border-radius: 1em; background: #c0392b; }
      h1 .passed { background: #1e8449; }
      pre { background: #8881; padding: .6em .8em; white-space: pre-wrap; overflow-wrap: anywhere; }
      .bad { border-left: 4px solid #c0392b; } .dim, dt { color: var(--dim); } .wide { overflow-x: auto; }
      table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
      th, td { padding: .25em .9em; text-align: right; border-bottom: 1px solid var(--faint); }
      th:first-child { text-align: left; padding-left: 0; font-weight: normal; }
      .figures tr:nth-child(2) > *, .steps tr:first-child > * { font-weight: bold; }
      .figures tr > td.meaning { text-align: left; color: var(--dim); font-weight: normal; } .steps .meaning { display: none; }
      section { margin: 1.2em 0; padding: .1em 1.2em; border-left: 4px solid #0072b2; background: #0072b214; }
      section h2 { margin: .6em 0; font-size: 1.5em; } section dl { gap: .6em 1.5em; max-width: 60em; } section dt { font-weight: 600; }
      .key { margin-right: 1.5em; white-space: nowrap; } .key i { display: inline-block; width: 1.4em; height: 4px; margin: 0 .4em 3px 0; }
      .plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(340px, 1fr)); gap: 1em 1.5em; }
      figure { margin: 0; } figcaption { font-weight: 600; }
      svg { width: 100%; } svg text { font-size: 11px; fill: var(--dim); } svg line { stroke: var(--faint); }
      svg path { fill: none; stroke-width: 1.6; stroke-linejoin: round; stroke-linecap: round; }
      .plot { position: relative; } .plot i { position: absolute; top: 5%; bottom: 15%; } .plot i:hover { background: var(--faint); }
      .plot p { display: none; position: absolute; z-index: 1; top: 5%; margin: 0; padding: .3em .7em; border: 1px solid var(--dim); background: Canvas; font-size: 13px; white-space: pre-line; pointer-events: none; max-width: 60%; }
      .plot .early { right: 0; } .plot .late { left: 0; }
      .plot i:hover + p { display: block; }
      dl { display: grid; grid-template-columns: max-content 1fr; gap: .2em 1.5em; } dd { margin: 0; }
      """;

  private final StringBuilder page = new StringBuilder();

  private HtmlReport() {}

  static String of(Summary summary) {
    var report = new HtmlReport();
    report.writeHead(summary);
    report.writeFigures(summary);
    report.writeSteps(summary);
    report.writePlots(summary.series());
    report.writeSetting(summary);
    return report.page.toString();
  }

  private void writeHead(Summary summary) {
    page.append(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content='width=device-width'>\n");
    element("title", "", "SGS load: " + summary.scenario());
    page.append("<style>\n").append(STYLE).append("</style>\n<h1>");
    page.append(escape("sgs load " + summary.scenario())).append(' ');
    boolean passed = summary.verdict().equals("passed");
    // Beside "did not hold the first step", a green badge would mislead.
    if (!passed || summary.series().stream().allMatch(each -> each.answer().isEmpty())) {
      element("span", passed ? "passed" : "", summary.verdict());
    }
    page.append("</h1>\n");
    for (Series series : summary.series()) {
      series.answer().ifPresent(answer -> writeAnswer(summary, series, answer));
    }
    summary.failures().forEach(failure -> element("pre", "bad", failure));
    summary.missed().forEach(threshold -> element("pre", "bad", threshold));
    element("p", "", "The scenario: " + summary.load() + ".");
    element("pre", "", summary.command());
  }

  private void writeAnswer(Summary summary, Series series, Answer answer) {
    page.append("<section>\n");
    element("h2", "", summary.labelled(series, answer.headline()));
    writeList(Summary.parts(answer));
    page.append("</section>\n");
  }

  private void writeFigures(Summary summary) {
    boolean searched = summary.series().stream().anyMatch(each -> each.answer().isPresent());
    element("h2", "", searched ? "At the last step that held" : "Figures");
    element("p", "dim", summary.caption());
    writeTable(summary.table(), "figures");
    summary.spreads().forEach(spread -> element("p", "dim", spread));
    summary.notes().forEach(note -> element("p", "", note));
  }

  private void writeSteps(Summary summary) {
    for (Series series : summary.series()) {
      List<List<Figure>> steps = series.answer().map(Answer::steps).orElse(List.of());
      if (!steps.isEmpty()) {
        element("h2", "", summary.labelled(series, "Step by step"));
        writeTable(Table.ofSteps(steps), "steps");
      }
    }
  }

  private void writeTable(Table table, String style) {
    page.append("<div class=wide><table class=").append(style).append(">\n");
    List<List<String>> rows = table.rows();
    for (int row = 0; row < rows.size(); row++) {
      page.append("<tr>");
      for (int column = 0; column < rows.get(row).size(); column++) {
        element(row == 0 || column == 0 ? "th" : "td", "", rows.get(row).get(column));
      }
      element("td", "meaning", Glossary.ofFigure(rows.get(row).get(0)));
    }
    page.append("</table></div>\n");
  }

  private void writePlots(List<Series> all) {
    page.append("<h2>Second by second</h2>\n<p>");
    for (int i = 0; i < all.size(); i++) {
      page.append(
          "<span class=key><i style='background:%s'></i>%s</span> "
              .formatted(Plot.colour(i), escape(all.get(i).label())));
    }
    page.append(
        "<span class=dim>A line for each run, pale outside the measurement. Point at a plot for its values.</span></p>\n<div class=plots>\n");
    for (Column column : Column.values()) {
      Plot.html(all, column)
          .ifPresent(
              plot ->
                  page.append(
                      "<figure><figcaption>%s</figcaption>%s</figure>\n"
                          .formatted(Glossary.title(column), plot)));
    }
    page.append("</div>\n");
  }

  private void writeSetting(Summary summary) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("started", summary.started().truncatedTo(ChronoUnit.SECONDS).toString());
    facts.put("machine", summary.hardware());
    facts.put("server's JVM options", String.join(" ", summary.serverJvmOptions()));
    facts.putAll(Software.versions());
    element("h2", "", "Measured on");
    writeList(facts);
  }

  private void writeList(Map<String, String> facts) {
    page.append("<dl>\n");
    facts.forEach(
        (name, value) -> {
          element("dt", "", name);
          element("dd", "", value);
        });
    page.append("</dl>\n");
  }

  private void element(String tag, String style, String text) {
    page.append(
        "<%s%s>%s</%s>\n"
            .formatted(tag, style.isEmpty() ? "" : " class=" + style, escape(text), tag));
  }

  private static String escape(String text) {
    return HtmlEscapers.htmlEscaper().escape(text);
  }
}
