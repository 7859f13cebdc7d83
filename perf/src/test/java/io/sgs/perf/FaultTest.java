package io.sgs.perf;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.perf.FaultyServer.Fault;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A single spoilt message must fail a run, and be called what it is. */
@Tag("slow")
class FaultTest {
  @TempDir Path folder;

  private Harness run(String scenario, Fault fault, String options) throws IOException {
    String size =
        switch (scenario) {
          case "echo", "update", "transfer" -> "--clients 2 --in-flight 8 --accounts 4";
          case "fanout" -> "--channels 1 --channel-size 2";
          case "arena", "snowman" -> "--clients 4 --rate 200 --p99 60s";
          case "bot" -> "--clients 2 --bot " + EchoBot.class.getName();
          default -> "--clients 2 --rate 200";
        };
    try (var server = new FaultyServer(scenario, fault, folder)) {
      return Harness.load(scenario + " " + size + Harness.BRIEF + server.target() + options);
    }
  }

  @Test
  void relayThatSpoilsNothingPasses() throws IOException {
    assertThat(run("transfer", Fault.NONE, "").exitsWith(Main.PASSED).out())
        .contains("all 4 balances right");
  }

  @ParameterizedTest
  @CsvSource({
    "echo, LOSS, expected reply 2 and got 3: lost",
    "echo, DUPLICATION, expected reply 3 and got 2: a duplicate",
    "echo, DISORDER, out of order",
    "echo, DAMAGE, damaged",
    "rpc, DAMAGE, not all capital letters",
    "transfer, DAMAGE, The audit failed",
    "fanout, LOSS, lost",
    "fanout, DUPLICATION, a duplicate",
    "fanout, DISORDER, out of order",
    "relay, DUPLICATION, a duplicate",
    "relay, DISORDER, out of order",
    "route, LOSS, lost",
    "ping, LOSS, expected tick 1 and got 2",
    "arena, DUPLICATION, a duplicate",
    "snowman, DUPLICATION, had a move lost",
    "wander, DUPLICATION, wrong answer to a read",
    "bot, DUPLICATION, answers no request",
    "bot, DISORDER, out of order"
  })
  void spoiltMessageFailsTheRun(String scenario, Fault fault, String diagnosis) throws IOException {
    assertThat(run(scenario, fault, "").exitsWith(Main.FAILED).out()).contains("FAILED", diagnosis);
  }

  /** Relayed messages may overtake each other, so no later one gives the gap away. */
  @Test
  void lossThatLeavesNoGapIsFoundAtTheEnd() throws IOException {
    assertThat(run("relay", Fault.LOSS, " --patience 3s").exitsWith(Main.FAILED).out())
        .containsPattern("2 of \\d+ messages never came: lost");
  }
}
