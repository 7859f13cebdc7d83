package io.sgs.perf.report;

import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.trial.Column;
import io.sgs.perf.trial.Sample;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The files of {@code --out}. Samples and the log are written as they come, and outlast a kill. */
public final class OutputFolder implements AutoCloseable {
  private final Path folder;
  private final PrintWriter samples;
  private final PrintWriter log;

  public OutputFolder(Path folder) {
    this.folder = folder;
    try {
      Files.createDirectories(folder);
      // An earlier run's would pass for this one's, should it be stopped.
      Files.deleteIfExists(folder.resolve("summary.json"));
      Files.deleteIfExists(folder.resolve("report.html"));
      samples = new PrintWriter(Files.newBufferedWriter(folder.resolve("samples.csv")), true);
      log = new PrintWriter(Files.newBufferedWriter(folder.resolve("server.log")), true);
    } catch (IOException e) {
      throw cannotWrite(folder, e);
    }
    samples.println(
        Arrays.stream(Column.values())
            .map(column -> column.label() + "_" + column.unit().key())
            .collect(Collectors.joining(",", "series,run,seconds,phase,", "")));
  }

  public void append(String series, int run, Sample sample) {
    // A label starts with the server's name, so no spreadsheet takes it for a formula.
    String start =
        "\"%s\",%d,%s,%s,"
            .formatted(series.replace("\"", "\"\""), run, number(sample.seconds()), sample.phase());
    samples.println(
        Arrays.stream(Column.values())
            .map(column -> number(sample.get(column)))
            .collect(Collectors.joining(",", start, "")));
  }

  private static String number(double value) {
    return Double.isFinite(value)
        ? String.format(Locale.ROOT, "%.3f", value).replaceFirst("\\.?0+$", "")
        : "";
  }

  /** Any thread may call it. */
  public void log(String line) {
    log.println(line);
  }

  /** Returns the page. */
  public Path write(Summary summary) {
    try {
      if (samples.checkError()) {
        throw new IOException("samples.csv is incomplete");
      }
      Files.writeString(folder.resolve("summary.json"), JsonSummary.of(summary));
      return Files.writeString(folder.resolve("report.html"), HtmlReport.of(summary));
    } catch (IOException e) {
      throw cannotWrite(folder, e);
    }
  }

  private static LoadFailure cannotWrite(Path folder, IOException cause) {
    return new LoadFailure(
        "Cannot write to %s (%s). Choose another --out.".formatted(folder, cause), cause);
  }

  @Override
  public void close() {
    samples.close();
    log.close();
  }
}
