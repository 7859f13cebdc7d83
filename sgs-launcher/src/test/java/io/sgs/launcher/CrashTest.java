package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.launcher.BankServer.Customer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Stops real server processes in the middle of their work. */
@DisabledOnOs(OS.WINDOWS)
class CrashTest {
  private static final int KILLS = Integer.getInteger("kills", 5);

  @TempDir Path folder;

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // Each wait has a limit of its own.
  void killedAgainAndAgainItLosesNothingThatAnyClientSaw() throws Exception {
    var random = new Random(Long.getLong("seed", 1));
    var customers = new Customers();
    for (int round = 0; round < KILLS; round++) {
      // A killed process loses nothing without syncing either.
      try (var server = new BankServer(folder, "sgs.store.sync=" + (round % 3 != 2))) {
        customers.trade(server, 200 + random.nextInt(2000), server.process::close);
      }
    }
    try (var server = new BankServer(folder)) {
      customers.checkRecovery(server.enter("auditor"));
    }
    System.out.println(KILLS + " kills lost none of " + customers.transfersSeen() + " transfers.");
  }

  @Test
  void sigtermFinishesWhatIsInFlightAndDeliversItsReplies() throws Exception {
    try (var server =
        new BankServer(folder, "sgs.task.timeout=1 min", "sgs.shutdown.timeout=10 min")) {
      Customer ann = server.enter("ann").send("wait", "transfer", "transfer");
      server.process.awaitLine("waiting");
      // The protocol answers this itself, so it has read what came before.
      ann.out().print("nonsense\n");
      assertThat(ann.reply()).startsWith("error");
      server.process.terminate();
      server.process.awaitLine("Stopping");
      server.process.type("go on");
      assertThat(Arrays.asList(ann.reply(), ann.reply(), ann.reply()))
          .containsExactly("made 1", "made 2", "made 3");
      assertThat(server.process.exitStatus()).isZero();
      assertThat(server.process.output()).noneMatch(line -> line.contains("WARN"));
    }
    try (var server = new BankServer(folder)) {
      assertThat(server.enter("ann").audit()).containsEntry("made.ann", 3L);
    }
  }
}
