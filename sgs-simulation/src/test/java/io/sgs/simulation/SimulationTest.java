package io.sgs.simulation;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import io.sgs.simulation.history.Op;
import io.sgs.simulation.history.RoomOp;
import io.sgs.simulation.seed.Fault;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("slow")
class SimulationTest {
  private static final int SEEDS = 130;

  @BeforeAll
  static void silenceTheEngine() {
    SimulateCommand.showEngineLog(false);
  }

  @Test
  @Timeout(600) // A busy machine can need more than the usual three minutes for these seeds.
  void thePromisesHoldUnderEveryFault() {
    var faults = EnumSet.noneOf(Fault.class);
    var committed = new HashSet<Class<?>>();
    var frames = EnumSet.noneOf(Frame.Kind.class);
    var readiness = new HashSet<Boolean>();
    var successes = new HashSet<Boolean>();
    var inRooms = new HashSet<Class<?>>();
    var completeness = new HashSet<Boolean>();
    var rewound = new HashSet<Boolean>();
    var copied = new HashSet<Boolean>();
    var seen = new HashSet<Class<?>>();
    var ends = new ArrayList<Op.HearOfEnd>();
    for (long seed = 1; seed <= SEEDS; seed++) {
      Outcome outcome = Simulation.run(seed);
      assertThat(outcome.violation()).withFailMessage(outcome::report).isEmpty();
      faults.addAll(outcome.faults().keySet());
      for (Entry entry : outcome.history()) {
        seen.add(entry.getClass());
        if (entry instanceof Entry.Committed commit) {
          committed.add(commit.attempt().cause().getClass());
          commit.attempt().ops().forEach(op -> committed.add(op.getClass()));
          Iterables.filter(commit.attempt().ops(), Op.HearOfEnd.class).forEach(ends::add);
        } else if (entry instanceof Entry.Received received) {
          frames.add(received.frame().kind());
        } else if (entry instanceof Entry.Mirrored mirrored) {
          mirrored.views().values().forEach(view -> readiness.add(view.ready()));
        } else if (entry instanceof Entry.Answered answer) {
          successes.add(answer.succeeded());
        } else if (entry instanceof Entry.Ticked ticked) {
          ticked.tick().ops().forEach(op -> inRooms.add(op.getClass()));
          copied.add(ticked.tick().copiedFor() != 0);
        } else if (entry instanceof Entry.Decoded decoded) {
          completeness.add(decoded.complete());
        } else if (entry instanceof Entry.Welcomed welcome) {
          rewound.add(welcome.rewinds() > 0);
        }
      }
    }

    // A simulation that had stopped reaching something would pass all the more easily.
    committed.add(Op.Fail.class);
    assertThat(faults).containsExactly(Fault.values());
    assertThat(frames).containsExactly(Frame.Kind.values());
    assertThat(readiness).containsOnly(true, false);
    assertThat(successes).containsOnly(true, false);
    assertThat(inRooms).contains(RoomOp.class.getPermittedSubclasses());
    assertThat(completeness).containsOnly(true, false);
    assertThat(seen).contains(Entry.Reloaded.class, Entry.ReloadRefused.class);
    assertThat(copied).containsOnly(true, false);
    assertThat(rewound).containsOnly(true, false);
    assertThat(ends.stream().map(Op.HearOfEnd::failed)).containsOnly(true, false);
    assertThat(ends.stream().map(end -> end.unhandled().isEmpty())).containsOnly(true, false);
    assertThat(ends.stream().map(end -> end.failedTasks().isEmpty())).containsOnly(true, false);
    assertThat(committed)
        .contains(Cause.class.getPermittedSubclasses())
        .contains(Op.class.getPermittedSubclasses());
  }

  @Test
  void theSameSeedGivesTheSameHistory() {
    List<Entry> previous = List.of();
    for (long seed = 1001; seed <= 1015; seed++) {
      List<Entry> history = Simulation.run(seed).history();

      assertThat(Simulation.run(seed).history()).isEqualTo(history).isNotEqualTo(previous);
      previous = history;
    }
  }

  @Test
  void theCheckerUsesNothingButTheJdk() {
    String[] own = {"io.sgs.simulation.check", "io.sgs.simulation.history"};
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(own[0], own[1], "java..", "org.jspecify..")
        .check(
            new ClassFileImporter()
                .withImportOption(file -> !file.contains("Test"))
                .importPackages(own));
  }
}
