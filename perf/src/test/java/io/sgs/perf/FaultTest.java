package io.sgs.perf;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.perf.FaultyServer.Fault;
import io.sgs.perf.scenario.Scenario;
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

  private Harness run(Scenario scenario, Fault fault, String options) throws IOException {
    String size =
        switch (scenario) {
          case ECHO, UPDATE, TRANSFER -> "--clients 2 --in-flight 8 --accounts 4";
          case FANOUT -> "--channels 1 --channel-size 2";
          case ARENA, SNOWMAN -> "--clients 4 --rate 200 --p99 60s";
          case BOT -> "--clients 2 --bot " + EchoBot.class.getName();
          default -> "--clients 2 --rate 200";
        };
    try (var server = new FaultyServer(scenario, fault, folder)) {
      return Harness.load(
          scenario.label() + " " + size + Harness.BRIEF + server.target() + options);
    }
  }

  @Test
  void relayThatSpoilsNothingPasses() throws IOException {
    assertThat(run(Scenario.TRANSFER, Fault.NONE, "").exitsWith(Main.PASSED).out())
        .contains("all 4 balances right");
  }

  @ParameterizedTest
  @CsvSource({
    "ECHO, LOSS, expected reply 2 and got 3: lost",
    "ECHO, DUPLICATION, expected reply 3 and got 2: a duplicate",
    "ECHO, DISORDER, out of order",
    "ECHO, DAMAGE, damaged",
    "RPC, DAMAGE, not all capital letters",
    "TRANSFER, DAMAGE, The audit failed",
    "FANOUT, LOSS, lost",
    "FANOUT, DUPLICATION, a duplicate",
    "FANOUT, DISORDER, out of order",
    "RELAY, DUPLICATION, a duplicate",
    "RELAY, DISORDER, out of order",
    "ROUTE, LOSS, lost",
    "PING, LOSS, expected tick 1 and got 2",
    "ARENA, DUPLICATION, a duplicate",
    "SNOWMAN, DUPLICATION, had a move lost",
    "WANDER, DUPLICATION, wrong answer to a read",
    "BOT, DUPLICATION, answers no request",
    "BOT, DISORDER, out of order"
  })
  void spoiltMessageFailsTheRun(Scenario scenario, Fault fault, String diagnosis)
      throws IOException {
    assertThat(run(scenario, fault, "").exitsWith(Main.FAILED).out()).contains("FAILED", diagnosis);
  }

  /** Relayed messages may overtake each other, so no later one gives the gap away. */
  @Test
  void lossThatLeavesNoGapIsFoundAtTheEnd() throws IOException {
    assertThat(run(Scenario.RELAY, Fault.LOSS, " --patience 3s").exitsWith(Main.FAILED).out())
        .containsPattern("2 of \\d+ messages never came: lost");
  }
}
