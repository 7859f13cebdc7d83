package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.Channel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.sgs.engine.store.RocksStore;
import io.sgs.launcher.BankServer.Customer;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real server processes that run out of disk, heap or open files, or meet another fatal fault. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class MachineFaultTest {
  @TempDir Path folder;

  private final Customers customers = new Customers();

  private BankServer startUnder(String script, String... before) throws Exception {
    var wrapper = new ArrayList<>(List.of(before));
    wrapper.addAll(List.of("bash", "-c", script, "bash"));
    return new BankServer(BankServer.launch(wrapper, folder));
  }

  private static void assertStops(Child process, String... saying) throws Exception {
    assertThat(process.exitStatus()).isEqualTo(1);
    assertThat(String.join("\n", process.errors())).contains(saying);
  }

  private void assertNothingWasLost() throws Exception {
    assertThat(customers.transfersSeen()).isPositive();
    try (var server = new BankServer(folder)) {
      customers.checkRecovery(server.enter("auditor"));
    }
  }

  @Test
  void failingWrite() throws Exception {
    // RocksDB is unpacked at its first use, and is larger than the limit.
    RocksStore.open(new RocksStore.Options(folder.resolve("first"), false, 0, 20)).close();
    try (var server = startUnder("ulimit -f 4096 && exec \"$@\"")) {
      customers.trade(server, 0, () -> {});
      assertStops(server.process, "File too large", ".log", "free space");
    }
    assertNothingWasLost();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void fullDisk() throws Exception {
    String mount = "mkdir -p data && mount -t tmpfs -o size=4m tmpfs data";
    var trial = new ProcessBuilder("bash", "-c", "unshare -rm bash -c '" + mount + "'");
    assumeTrue(
        trial.directory(folder.toFile()).start().waitFor() == 0,
        "This user may not mount a tmpfs.");

    // The mount is private, and ends with the script.
    String script = mount + " && \"$@\"; status=$?; cp -R data kept; exit $status";
    try (var server = startUnder(script, "unshare", "-rm")) {
      customers.trade(server, 0, () -> {});
      assertStops(server.process, "No space left", "free space");
    }
    Files.move(folder.resolve("kept"), folder.resolve("data"), StandardCopyOption.REPLACE_EXISTING);
    assertNothingWasLost();
  }

  @Test
  void exhaustedHeap() throws Exception {
    try (var server = new BankServer(folder, "sgs.task.timeout=20 s")) {
      Customer culprit = server.enter("culprit");
      customers.trade(server, 100, () -> culprit.send("hog"));
      assertStops(server.process, "-Xmx");
    }
    assertNothingWasLost();
  }

  /** Its first read fails outside the pipeline, where Netty catches nothing. */
  public static final class LoopBreaker implements SessionProtocol {
    @Override
    public void accept(Channel channel, ProtocolContext context) {
      channel
          .config()
          .setRecvByteBufAllocator(
              new FixedRecvByteBufAllocator(1) {
                @Override
                @SuppressWarnings("deprecation") // Netty's own signature
                public Handle newHandle() {
                  return new MaxMessageHandle() {
                    @Override
                    public void reset(ChannelConfig config) {
                      throw new InternalError("planted");
                    }

                    @Override
                    public int guess() {
                      return 1;
                    }
                  };
                }
              });
    }
  }

  @Test
  void failedEventLoop() throws Exception {
    try (var server = new BankServer(folder, "sgs.net.protocol=" + LoopBreaker.class.getName())) {
      Customer ann = server.enter("ann");
      server.connect(server.binaryPort).getOutputStream().write(1);
      assertStops(server.process, "an event loop failed", "InternalError: planted");
      assertThat(ann.reply()).isNull();
    }
  }

  @Test
  void connectionsLeaveTheStoreItsFiles() throws Exception {
    try (var server = startUnder("ulimit -n 800 && exec \"$@\"")) {
      Customer ann = server.enter("ann");
      for (int i = 0; i < 900; i++) {
        server.connect(server.linePort);
      }
      assertThat(server.process.awaitLine("is full")).contains("ulimit -n");

      // Enough to need a new log and a new table.
      for (int made = 1; made <= 300; made++) {
        assertThat(ann.send("heavy").reply()).isEqualTo("made " + made);
      }
      server.process.terminate();
      assertThat(server.process.exitStatus()).isZero();
      assertThat(server.process.output())
          .noneMatch(line -> line.contains("Cannot accept"))
          .filteredOn(line -> line.contains("WARN"))
          .hasSize(1);
      assertThat(worldFile(".sst")).exists();
    }
  }

  @Test
  void missingLogAndDamagedTable() throws Exception {
    try (var server = new BankServer(folder)) {
      customers.trade(server, 50, server.process::close);
    }
    Path log = worldFile(".log");
    Path aside = Files.move(log, folder.resolve("aside"));
    assertRefusedByName(log);
    Files.move(aside, log);
    assertNothingWasLost();

    Path table = worldFile(".sst");
    byte[] bytes = Files.readAllBytes(table);
    bytes[10] ^= 1;
    Files.write(table, bytes);
    assertRefusedByName(table);
  }

  private void assertRefusedByName(Path file) throws Exception {
    try (Child process = BankServer.launch(List.of(), folder)) {
      assertStops(process, file.getFileName().toString(), "restore a backup");
    }
  }

  private Path worldFile(String suffix) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("data/world"))) {
      return files
          .filter(file -> file.toString().endsWith(suffix))
          .sorted()
          .findFirst()
          .orElseThrow();
    }
  }
}
