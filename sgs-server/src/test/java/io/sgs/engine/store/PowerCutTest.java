package io.sgs.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.TestWorld;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.FlushOptions;

/**
 * Damages the files of a world that was not closed, as a power cut may. Commit n writes object n at
 * application time n. A table has the first hundred, and two logs have a hundred each.
 */
class PowerCutTest {
  private static final int BLOCK_BYTES = 32 << 10;

  /** With this much in each, the batches are 1 KiB apart in the log, and end with its blocks. */
  private static final int VALUE_BYTES = 967;

  @TempDir Path folder;
  private Path crashed;
  private Path flushed; // the same, had the crash come just after the flush
  private List<String> logs;
  private List<ResumingClient> clients;
  private int copies;

  private static RocksStore.Options options(Path root) {
    return new RocksStore.Options(root, false, 1 << 20, 64);
  }

  @BeforeEach
  void crashDuringAFlush() throws IOException {
    Path root = folder.resolve("original");
    try (RocksStore store = RocksStore.open(options(root))) {
      commit(store, 1);
    }
    try (RocksStore store = RocksStore.open(options(root));
        var inBackground = new FlushOptions().setWaitForFlush(false)) {
      commit(store, 101);
      store
          .database()
          .use(
              db -> {
                db.pauseBackgroundWork();
                db.flush(inBackground);
                commit(store, 201);
                crashed = copy(root);
                db.continueBackgroundWork();
                awaitOneLog(root);
                flushed = copy(root);
                return db;
              });
    }
    logs = Inventory.logs(crashed.resolve("world"));
    assertThat(logs).hasSize(2);
    assertThat(crashed.resolve("world").resolve(logs.get(0))).hasSize(100 << 10);
  }

  private static void awaitOneLog(Path root) {
    File world = root.resolve("world").toFile();
    while (world.list((parent, name) -> name.endsWith(".log")).length > 1) {
      Thread.onSpinWait();
    }
  }

  private static void commit(RocksStore store, int first) {
    for (int number = first; number < first + 100; number++) {
      byte[] value = new byte[VALUE_BYTES];
      Arrays.fill(value, (byte) 1);
      var write = new Version(Key.of(Space.OBJECT, number), value);
      store.commit(List.of(write), number);
    }
  }

  @Test
  void zerosAtTheEndOfTheNewestLogCostOneCommit() throws IOException {
    Path root = damage(logs.get(1), bytes -> zero(bytes, bytes.length - 10, bytes.length));
    byte[] damaged = Files.readAllBytes(root.resolve("world").resolve(logs.get(1)));

    assertRefused(root, logs.get(1));
    try (var recovery = new RocksRecovery(options(root))) {
      assertThat(recovery.plan())
          .extracting(RocksRecovery.Plan::keptBatches, RocksRecovery.Plan::droppedBytes)
          .containsExactly(199L, 1024L);
      assertThat(recovery.apply().resolve(logs.get(1))).hasBinaryContent(damaged);
    }

    assertThat(commitsIn(root)).isEqualTo(299);
  }

  @Test
  void cuttingTheOlderLogDropsTheNewerOneToo() throws IOException {
    Path root = damage(logs.get(0), bytes -> Arrays.copyOf(bytes, (21 << 10) + 5));

    assertRefused(root, logs.get(0));
    try (var recovery = new RocksRecovery(options(root))) {
      assertThat(recovery.plan())
          .extracting(RocksRecovery.Plan::laterBatches, RocksRecovery.Plan::laterPlay)
          .containsExactly(100L, Duration.ofMillis(300 - 121));
      recovery.apply();
    }

    assertThat(commitsIn(root)).isEqualTo(121);
  }

  @Test
  void gapsThatRocksDbWouldPassOverAreFound() throws IOException {
    assertRecoversTo(100, damage(logs.get(0), bytes -> new byte[0]));
    assertRecoversTo(100, damage(logs.get(0), bytes -> null));
    assertRecoversTo(100, damage(logs.get(0), bytes -> zero(bytes, 0, BLOCK_BYTES)));
    assertRecoversTo(132, damage(logs.get(0), bytes -> zero(bytes, BLOCK_BYTES, 2 * BLOCK_BYTES)));
    assertRecoversTo(200, damage(logs.get(1), bytes -> zero(bytes, 0, BLOCK_BYTES)));
    assertRecoversTo(200, damage(logs.get(1), bytes -> null));
  }

  @Test
  void anyDamageToALogLeavesAPrefixOfTheCommits() throws IOException {
    var random = new Random(1);
    for (int round = 0; round < 20; round++) {
      int log = random.nextInt(2);
      int at = random.nextInt(100 << 10);
      int end = Math.min(100 << 10, at + 64 + random.nextInt(2 * BLOCK_BYTES));
      boolean cut = random.nextBoolean();
      Path root =
          damage(logs.get(log), bytes -> cut ? Arrays.copyOf(bytes, at) : zero(bytes, at, end));
      try (var recovery = new RocksRecovery(options(root))) {
        if (recovery.plan() != null) {
          recovery.apply();
        }
      }
      assertThat(commitsIn(root)).isEqualTo(100 + 100 * log + (at >> 10));
    }
  }

  @Test
  void aTornLastRecordOfTheManifestCostsNothing() throws IOException {
    String manifest = Inventory.manifest(crashed.resolve("world"));
    Path root = copy(crashed);
    // A checksum, a length of 20, the type of a whole record, and half of its bytes.
    byte[] torn = Arrays.copyOf(new byte[] {1, 2, 3, 4, 20, 0, 1, 9, 9, 9, 9, 9, 9, 9, 9, 9}, 27);
    Files.write(root.resolve("world").resolve(manifest), torn, StandardOpenOption.APPEND);

    assertRecoversTo(300, root);
  }

  /** The note is from before the flush ended, as it is until the next commit. */
  @Test
  void aManifestThatHasLostAFinishedFlushIsRefusedAndTheTableKept() throws IOException {
    String manifest = Inventory.manifest(crashed.resolve("world"));
    int noted = (int) Files.size(crashed.resolve("world").resolve(manifest));
    crashed = flushed;
    Path cut = damage(manifest, bytes -> Arrays.copyOf(bytes, noted + 20));
    Files.write(cut.resolve("world").resolve(logs.get(1)), new byte[0]);
    String[] files = cut.resolve("world").toFile().list();
    Path zeroed = damage(manifest, bytes -> zero(bytes, noted + 20, bytes.length));
    Path unnoted = copy(zeroed);
    Files.delete(unnoted.resolve("world").resolve(Inventory.FILE));

    assertRefused(cut, "manifest is cut short");
    assertThat(cut.resolve("world").toFile().list()).contains(files);
    for (Path root : List.of(zeroed, unnoted)) {
      try (var recovery = new RocksRecovery(options(root))) {
        assertThatIOException().isThrownBy(recovery::plan).withMessageContaining("backup");
      }
    }
    assertThat(commitsIn(flushed)).isEqualTo(300);
  }

  @Test
  void damageToWhatHadBeenSyncedNeedsABackup() throws IOException {
    try (Stream<Path> files = Files.list(crashed.resolve("world"))) {
      for (Path file : files.filter(each -> each.toString().matches(".*(sst|FEST.*)")).toList()) {
        Path root = damage(file.getFileName().toString(), b -> zero(b, b.length - 10, b.length));
        try (var recovery = new RocksRecovery(options(root))) {
          assertThatIOException()
              .isThrownBy(recovery::plan)
              .withMessageContainingAll(file.getFileName().toString(), "restore a backup");
        }
        assertThat(root.toFile().list()).containsOnly("world", "sgs.lock");
      }
    }
  }

  @Test
  void aClientThatSawADroppedCommitMustLogInAfreshAndOthersResume() throws IOException {
    Path root = folder.resolve("game");
    try (var world = TestWorld.on(config -> RocksStore.open(options(root)), true);
        var recovered = recoverWithoutTheLastCommit(world, root)) {
      clients.forEach(client -> client.resumeOn(recovered));

      assertThat(clients.get(0).heard()).last().asString().contains("ended", "Log in again");
      assertThat(clients.get(1).heard()).containsExactly("hello", "resumed");
    }
  }

  private TestWorld recoverWithoutTheLastCommit(TestWorld world, Path root) throws IOException {
    world.onLogin(Player::echoing);
    clients = List.of(new ResumingClient(world, "ann"), new ResumingClient(world, "bob"));
    clients.get(1).send("hello");
    clients.get(0).send("the last commit");
    clients.forEach(ResumingClient::forgetLink);
    crashed = copy(root);
    String log = Inventory.logs(crashed.resolve("world")).get(0);
    Path damaged = damage(log, bytes -> zero(bytes, bytes.length - 10, bytes.length));
    try (var recovery = new RocksRecovery(options(damaged))) {
      recovery.plan();
      recovery.apply();
    }
    return TestWorld.on(config -> RocksStore.open(options(damaged)), true);
  }

  @Test
  void aWholeWorldNeedsNoRecovery() throws IOException {
    try (var recovery = new RocksRecovery(options(crashed))) {
      assertThat(recovery.plan()).isNull();
    }
    assertThat(commitsIn(crashed)).isEqualTo(300);
  }

  private void assertRecoversTo(int commits, Path root) throws IOException {
    assertRefused(root, "");
    try (var recovery = new RocksRecovery(options(root))) {
      assertThat(recovery.plan()).isNotNull();
      recovery.apply();
    }
    assertThat(commitsIn(root)).isEqualTo(commits);
  }

  private static void assertRefused(Path root, String file) {
    assertThatThrownBy(() -> RocksStore.open(options(root)).close())
        .isInstanceOf(StoreFailedException.class)
        .hasMessageContainingAll(file, "sgs store recover FILE");
  }

  /** Also checks that they are a prefix, and that the world takes another commit and boot. */
  private static long commitsIn(Path root) {
    long last;
    try (RocksStore store = RocksStore.open(options(root))) {
      last = store.applicationMillis();
      assertThat(store.scan(KeyRange.all(Space.OBJECT), Integer.MAX_VALUE))
          .map(version -> version.key().number())
          .isEqualTo(LongStream.rangeClosed(1, last).boxed().toList());
      store.commit(List.of(), 1000);
    }
    try (RocksStore store = RocksStore.open(options(root))) {
      assertThat(store.applicationMillis()).isEqualTo(1000);
    }
    return last;
  }

  private static byte[] zero(byte[] bytes, int from, int to) {
    Arrays.fill(bytes, from, to, (byte) 0);
    return bytes;
  }

  /** A change that returns null removes the file. */
  private Path damage(String name, UnaryOperator<byte[]> change) throws IOException {
    Path root = copy(crashed);
    Path file = root.resolve("world").resolve(name);
    byte[] changed = change.apply(Files.readAllBytes(file));
    Files.delete(file);
    if (changed != null) {
      Files.write(file, changed);
    }
    return root;
  }

  private Path copy(Path root) {
    Path copy = folder.resolve("copy" + copies++);
    try (Stream<Path> files = Files.list(root.resolve("world"))) {
      Files.createDirectories(copy.resolve("world"));
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(root.relativize(file)));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return copy;
  }
}
