package io.sgs.perf;

import static io.sgs.perf.Harness.figure;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sgs.bot.Bot;
import io.sgs.bot.Player;
import io.sgs.perf.FaultyServer.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReportTest {
  @TempDir Path folder;

  private Harness run(String line) throws IOException {
    try (var server = new FaultyServer("echo", Fault.NONE, folder)) {
      return Harness.load(line + " --warmup 0" + server.target(), "--out", folder);
    }
  }

  @Test
  void variantsTakeTurnsAndAreComparedByTheirMedians() throws IOException {
    Harness run =
        run("echo --duration 50ms --clients 2 --vary in-flight=1,4 --runs 3")
            .exitsWith(Main.PASSED);

    assertThat(run.out())
        .containsSubsequence(
            "Run 1 of 3: target in-flight=1",
            "Run 1 of 3: target in-flight=4",
            "Run 2 of 3: target in-flight=1");
    JsonNode summary = Harness.summary(folder);
    JsonNode first = summary.at("/series/0");
    double[] slowest =
        StreamSupport.stream(first.get("runs").spliterator(), false)
            .mapToDouble(each -> each.at("/figures/max/value").asDouble())
            .sorted()
            .toArray();
    assertThat(slowest).hasSize(3);
    assertThat(figure(first, "max")).isEqualTo(slowest[1]);
    assertThat(summary.at("/comparisons/0/ratios/max").asDouble())
        .isEqualTo(figure(summary.at("/series/1"), "max") / slowest[1]);
  }

  @Test
  void missedThresholdSetsTheStatusAndStillLeavesEveryReport() throws IOException {
    Harness run =
        run(
            "echo --duration 1100ms --clients 2 --rate 50 --max 60s --min-rate 1000000 --password hunter2hunter2");

    assertThat(run.exitsWith(Main.MISSED_THRESHOLD).out())
        .contains("(--min-rate)", "clients=2 ")
        .doesNotContain("(--max)");
    JsonNode summary = Harness.summary(folder);
    assertThat(summary.get("command").asText())
        .startsWith("bin/sgs load echo --duration 1100ms")
        .doesNotContain("hunter2");
    assertThat(summary.at("/machine/syncMillis").asDouble()).isPositive();
    assertThat(summary.at("/versions/java").asText()).contains(Runtime.version().toString());
    List<String> csv = Files.readAllLines(folder.resolve("samples.csv"));
    assertThat(csv.get(0)).startsWith("series,run,seconds,phase,clients_count,rate_per_second");
    assertThat(csv.get(1).split(",", -1)).hasSameSizeAs(csv.get(0).split(",", -1));
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("<svg", "missed a threshold")
        .doesNotContain("http", "NaN", "hunter2");
  }

  @Test
  void playersTextStaysText() throws IOException {
    Harness run = run("bot --duration 100ms --clients 1 --bot " + RudeBot.class.getName());

    assertThat(run.exitsWith(Main.FAILED).out()).contains("<script>").doesNotContain("\033");
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("&lt;script&gt;")
        .doesNotContain("<script>");
  }

  /** A closed loop would send nothing during the stall, and so hide it from the median. */
  @Test
  void stalledGeneratorIsTimedFromWhenRequestsWereDueAndIsBlamed() throws IOException {
    Harness run = run("bot --duration 2700ms --clients 1 --bot " + StallingBot.class.getName());

    assertThat(run.exitsWith(Main.PASSED).out())
        .contains("The generator, not the server, was the limit");
    assertThat(figure(Harness.summary(folder).at("/series/0"), "p99")).isGreaterThan(700);
  }

  public static final class RudeBot implements Bot {
    @Override
    public void loggedIn(Player player) {
      player.fail("<script>\033[2J");
    }
  }

  public static final class StallingBot implements Bot {
    @Override
    public void loggedIn(Player player) {
      new EchoBot().loggedIn(player);
      player.after(
          Duration.ofSeconds(2),
          () ->
              com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly(
                  Duration.ofSeconds(1)));
    }
  }
}
