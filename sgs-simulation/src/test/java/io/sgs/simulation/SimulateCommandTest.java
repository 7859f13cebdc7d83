package io.sgs.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.simulation.check.Checker;
import io.sgs.simulation.history.Entry;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SimulateCommandTest {
  @Test
  void aSeedReplaysTheSameInAnotherProcess() throws Exception {
    var here = new StringWriter();
    assertThat(SimulateCommand.execute(new PrintWriter(here), "--seed", "7", "--trace")).isZero();

    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx200m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                SimulateCommand.class.getName(),
                "--seed=7",
                "--trace")
            .redirectErrorStream(true)
            .start();
    String there = new String(other.getInputStream().readAllBytes(), UTF_8);

    assertThat(other.waitFor()).isZero();
    assertThat(there).contains("1 passed in");
    assertThat(entriesOf(there)).hasSizeGreaterThan(100).isEqualTo(entriesOf(here.toString()));
  }

  @Test
  void aDurationNeedsItsUnit() {
    var out = new StringWriter();

    assertThat(SimulateCommand.execute(new PrintWriter(out), "--duration", "10")).isEqualTo(2);
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void aFailureSaysHowToReplayIt() {
    List<Entry> history = List.of(new Entry.Booting(), new Entry.Remaining("open sockets", 2));

    assertThat(new Outcome(42, history, Map.of(), Checker.check(history)).report())
        .startsWith("Seed 42 failed: All is over, but 2 open sockets remain.")
        .endsWith("bin/sgs simulate --seed 42 --trace");
  }

  private static List<String> entriesOf(String output) {
    return output.lines().filter(line -> line.matches(" +\\d+ [A-Z][a-z].*")).toList();
  }
}
