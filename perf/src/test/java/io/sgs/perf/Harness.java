package io.sgs.perf;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs {@code sgs load} as a user would. */
record Harness(int status, String out, String err) {
  /** So short a run is over before the JIT's second tier would repay its work. */
  static final String QUICK_SERVER = " -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC";

  static final String BRIEF = " --warmup 0 --duration 300ms";

  static {
    // As bin/sgs does, so that servers get conf/jvm.options.
    System.setProperty("sgs.home", "..");
  }

  /** The words of {@code line}, then {@code more} as they are. */
  static Harness load(String line, Object... more) {
    List<String> arguments = new ArrayList<>(List.of(("load " + line).strip().split(" +")));
    Arrays.stream(more).map(String::valueOf).forEach(arguments::add);
    var out = new StringWriter();
    var err = new StringWriter();
    int status = Main.run(arguments, new PrintWriter(out), new PrintWriter(err), false);
    return new Harness(status, out.toString(), err.toString());
  }

  Harness exitsWith(int expected) {
    assertThat(status).as("the status of:%n%s%s", out, err).isEqualTo(expected);
    return this;
  }

  static JsonNode summary(Path folder) throws IOException {
    return new ObjectMapper().readTree(folder.resolve("summary.json").toFile());
  }

  static double figure(JsonNode series, String name) {
    return series.required("medians").required(name).required("value").asDouble();
  }
}
