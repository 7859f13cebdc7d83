package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.launcher.BankServer.Customer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real server whose standard output is a pipe that nobody reads. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class UnreadOutputTest {
  /** At 3,500 bytes each, these are more than the pipe and the server together hold. */
  private static final int LINES = 2000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"log", "print"})
  void playGoesOnAndEachLineIsPrintedOrCounted(String command) throws Exception {
    try (var server = new BankServer(folder, "sgs.task.timeout=1 min")) {
      CompletableFuture<Void> reading = server.process.stopReading();
      play(server.enter("ann"), command);

      reading.complete(null);
      String notice = server.process.awaitLine("lines were dropped");
      server.process.terminate();

      long dropped = Long.parseLong(notice.replaceAll(".*: (\\d+) lines were.*", "$1"));
      assertThat(server.process.output())
          .filteredOn(line -> line.contains("ledger"))
          .allMatch(line -> line.endsWith("ledger ".repeat(500)))
          .hasSize((int) (LINES - dropped));
    }
  }

  @Test
  void failuresAreSurvivedAndASignalStillStopsTheServer() throws Exception {
    try (var server = new BankServer(folder)) {
      var unused = server.process.stopReading();
      Customer ann = server.enter("ann");
      play(ann, "log");
      ann.send("throw", "throw", "move");
      assertThat(ann.reply()).isEqualTo("made " + (LINES + 1));

      server.process.terminate();

      assertThat(server.process.exitStatus()).isZero();
    }
  }

  @Test
  void theFinalErrorStillGetsOut() throws Exception {
    try (var server = new BankServer(folder)) {
      var unused = server.process.stopReading();
      Customer ann = server.enter("ann");
      play(ann, "log");

      ann.send("hog");

      assertThat(server.process.exitStatus()).isOne();
      assertThat(server.process.errors()).last().asString().contains("ran out of memory");
    }
  }

  private static void play(Customer customer, String command) throws IOException {
    customer.send(Collections.nCopies(LINES, command).toArray(String[]::new));
    for (int i = 1; i <= LINES; i++) {
      assertThat(customer.reply()).isEqualTo("made " + i);
    }
  }
}
