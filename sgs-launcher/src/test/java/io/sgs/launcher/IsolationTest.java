package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.launcher.BankServer.Customer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** One player's garbage, or bugs in their callbacks, must not touch another player. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class IsolationTest {
  /** More than the server has workers. */
  private static final int CULPRITS = 5;

  @TempDir Path folder;
  private BankServer server;
  private Customer bystander;
  private int transfers;

  private void start(String... settings) throws Exception {
    server = new BankServer(folder, settings);
    bystander = server.enter("bystander");
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private void assertBystanderIsServed() throws IOException {
    assertThat(bystander.send("transfer").reply()).isEqualTo("made " + ++transfers);
  }

  private void assertOnlyTheBystanderMadeTransfers() throws IOException {
    assertThat(bystander.audit())
        .hasSize(Bank.ACCOUNTS + 1)
        .containsEntry("made.bystander", (long) transfers);
  }

  @Test
  void garbageOnOtherConnections() throws Exception {
    start();
    var random = new Random(1);
    for (int i = 0; i < 60; i++) {
      byte[] garbage = new byte[1 << random.nextInt(18)];
      random.nextBytes(garbage);
      Socket socket = server.connect(i % 2 == 0 ? server.linePort : server.binaryPort);
      try {
        OutputStream out = socket.getOutputStream();
        if (i % 4 == 0) {
          out.write(("login p" + i + "\n").getBytes(UTF_8));
        } else if (i % 4 == 1) {
          out.write(new byte[] {0, 7, 0x10, 5, 0, 1, (byte) ('A' + i), 0, 0});
          assertThat(socket.getInputStream().readNBytes(3)[2])
              .as("login success")
              .isEqualTo((byte) 0x11);
        }
        out.write(garbage);
        socket.setSoLinger(true, 0);
        if (random.nextBoolean()) {
          socket.close();
        }
      } catch (SocketException closedByTheServer) {
        // It need not wait for the end of the garbage.
      }
      assertBystanderIsServed();
    }
    assertOnlyTheBystanderMadeTransfers();
    server.process.terminate();
    assertThat(server.process.exitStatus()).isZero();
    assertThat(server.process.output()).noneMatch(line -> line.contains("\tat "));
  }

  @Test
  void listenersThatThrowOrOverflowTheirStack() throws Exception {
    start("sgs.task.timeout=20 s");
    var culprits = new ArrayList<Customer>();
    for (int i = 0; i < CULPRITS; i++) {
      culprits.add(server.enter("p" + i));
    }
    for (String bug : List.of("throw", "overflow", "overflow-in-engine")) {
      culprits.forEach(culprit -> culprit.send(bug));
      for (Customer culprit : culprits) {
        assertBystanderIsServed();
        assertThat(culprit.audit()).as("the culprit's next message").containsKey("account.0");
      }
    }
    assertOnlyTheBystanderMadeTransfers();
    server.process.awaitLine("receivedMessage for 'p3' failed");
    server.process.awaitLine("Bank$Teller.receivedMessage");
    server.process.awaitLine("StackOverflowError");
  }

  @Test
  void listenersThatSpinForEverWhichDoNotKeepTheServerFromStoppingEither() throws Exception {
    start("sgs.shutdown.timeout=100 ms");
    for (int i = 0; i < CULPRITS; i++) {
      server.enter("p" + i).send("spin");
      server.process.awaitLine("spinning");
      assertBystanderIsServed();
    }
    assertThat(server.process.awaitLine("is stuck")).contains("receivedMessage for 'p");
    server.process.awaitLine("Bank.spin");
    assertBystanderIsServed();
    assertThat(server.enter("newcomer").audit()).isNotNull();
    assertOnlyTheBystanderMadeTransfers();
    server.process.terminate();
    assertThat(server.process.exitStatus()).isZero();
  }
}
