package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.sgs.launcher.BankServer.Customer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What an operator does after a power cut. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class RecoverTest {
  @TempDir Path folder;

  @Test
  void theErrorNamesTheCommandWhichAsksAndThenDropsTheTornCommit() throws Exception {
    try (var server = new BankServer(folder)) {
      Customer ann = server.enter("ann");
      for (int i = 1; i <= 5; i++) {
        assertThat(ann.send("move").reply()).isEqualTo("made " + i);
      }
      try (Child beside = recover("--yes")) {
        assertThat(beside.exitStatus()).isOne();
        assertThat(beside.errors()).last().asString().contains("locked by another server");
      }
      assertThat(ann.send("move").reply()).isEqualTo("made 6");
    }
    zeroTheEndOfTheLog();
    try (Child server = BankServer.launch(List.of(), folder)) {
      assertThat(server.exitStatus()).isOne();
      assertThat(server.errors()).last().asString().contains("'sgs store recover FILE'");
    }

    try (Child declined = recover()) {
      declined.awaitLine("It drops every commit from the damage on");
      declined.type("n");
      assertThat(declined.exitStatus()).isOne();
      assertThat(folder.resolve("data").toFile().list()).containsOnly("world", "sgs.lock");
    }
    try (Child accepted = recover()) {
      accepted.type("yes");
      assertThat(accepted.awaitLine("damaged files are kept")).contains("world.damaged-");
      assertThat(accepted.exitStatus()).isZero();
    }

    try (var server = new BankServer(folder)) {
      // The last batch is the sixth move, unless the server saved its clock just before the kill.
      assertThat(server.enter("bob").audit().get("made.ann")).isIn(5L, 6L);
    }
  }

  @Test
  void aStartScriptMayRunItBeforeTheFirstBoot() throws Exception {
    Files.writeString(
        folder.resolve("bank.properties"), "sgs.app.name=Bank\nsgs.app.listener=none");
    try (Child command = recover("--yes")) {
      command.awaitLine("nothing to recover");
      assertThat(command.exitStatus()).isZero();
    }
  }

  private Child recover(String... flags) throws Exception {
    String[] words = ObjectArrays.concat("recover", ObjectArrays.concat(flags, "bank.properties"));
    return Child.sgs(folder, "store", words);
  }

  private void zeroTheEndOfTheLog() throws Exception {
    try (Stream<Path> files = Files.list(folder.resolve("data/world"))) {
      Path log = files.filter(file -> file.toString().endsWith(".log")).findAny().orElseThrow();
      byte[] bytes = Files.readAllBytes(log);
      Arrays.fill(bytes, bytes.length - 10, bytes.length, (byte) 0);
      Files.write(log, bytes);
    }
  }
}
