package io.sgs.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.simulation.cluster.Milestone;
import io.sgs.simulation.history.Entry;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ClusterSimulationTest {
  private static final int SEEDS = 30;

  @BeforeAll
  static void silenceTheEngine() {
    SimulateCommand.showEngineLog(false);
  }

  @Test
  void eachRoomHasOneHistoryWhileNodesContendForIt() {
    var reached = EnumSet.noneOf(Milestone.class);
    for (long seed = 1; seed <= SEEDS; seed++) {
      ClusterSimulation.Result result = ClusterSimulation.run(seed);
      assertThat(result.outcome().violation()).withFailMessage(result.outcome()::report).isEmpty();
      reached.addAll(result.milestones().keySet());
    }

    // A simulation that had stopped reaching something would pass all the more easily.
    assertThat(reached).containsExactly(Milestone.values());
  }

  /**
   * In these seeds a former owner, reading stale data, fails both in a room's task and in clearing
   * up.
   */
  @Test
  void aFailureToClearUpIsNotReportedIfItCameOfStaleData() {
    for (long seed : new long[] {203, 733, 100_237}) {
      Outcome outcome = ClusterSimulation.run(seed).outcome();
      assertThat(outcome.violation()).withFailMessage(outcome::report).isEmpty();
    }
  }

  @Test
  void theSameSeedGivesTheSameHistory() {
    List<Entry> previous = List.of();
    for (long seed = 1001; seed <= 1003; seed++) {
      List<Entry> history = ClusterSimulation.run(seed).outcome().history();

      assertThat(ClusterSimulation.run(seed).outcome().history())
          .isEqualTo(history)
          .isNotEqualTo(previous);
      previous = history;
    }
  }
}
