package io.sgs.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeferredWritesTest {
  private static final int GENERATION_BYTES = 6000;
  private static final int OBJECTS = 2000;

  @TempDir Path root;
  private final TreeMap<Key, byte[]> model = new TreeMap<>();

  /** The set of busy objects drifts, so keys are deferred, applied, rewritten and deleted. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everyReaderAndEveryBootSeesTheLatestValuesWhereverAProcessEnds(long seed) {
    var random = new Random(seed);
    for (int boot = 0; boot < 12; boot++) {
      RocksStore store = open();
      assertHolds(store);
      for (int batch = random.nextInt(150); batch > 0; batch--) {
        store.commit(randomBatch(random, batch * 10), 0);
      }
      assertHolds(store);
      try (RocksStore reader = RocksStore.openReadOnly(options())) {
        assertHolds(reader);
      }
      if (random.nextInt(4) == 0) {
        store.close();
      } else {
        crash(store);
      }
    }
  }

  @Test
  void oldRecordsAreDeletedAndACleanStopLeavesTheFormatThatOlderReleasesRead() {
    var random = new Random(1);
    try (RocksStore store = open()) {
      for (int batch = 0; batch < 1000; batch++) {
        store.commit(randomBatch(random, batch), 0);
      }
      assertThat(formatOf(store)).isEqualTo(2);
      assertThat(
              store.scan(DeferredWrites.RECORDS, Integer.MAX_VALUE).stream()
                  .mapToInt(record -> record.bytes().length)
                  .sum())
          .isBetween(1, 4 * GENERATION_BYTES);
    }
    try (RocksStore store = open()) {
      assertThat(formatOf(store)).isOne();
      assertThat(store.scan(DeferredWrites.RECORDS, 1)).isEmpty();
      assertHolds(store);
    }
  }

  @Test
  void aBackupTakenDuringPlayHasTheDeferredValues(@TempDir Path backups) throws IOException {
    var random = new Random(1);
    try (RocksStore store = open()) {
      for (int batch = 0; batch < 50; batch++) {
        store.commit(randomBatch(random, 0), 0);
      }
      new RocksBackups(backups).add(store, 1, 1L << 30);
    }
    new RocksBackups(backups).restore(null, options(), true);
    try (RocksStore store = open()) {
      assertThat(formatOf(store)).isEqualTo(2);
      assertHolds(store);
    }
  }

  @Test
  void aCommitThatFailsHalfWayKeepsItsRecordsThroughAClose() {
    var tables = new FakeTables();
    var deferred = new DeferredWrites(tables, 1, GENERATION_BYTES, 1 << 20);
    deferred.commit(List.of(rewrite(1, 1)));
    tables.afterWrite =
        () -> {
          throw new OutOfMemoryError("planted");
        };
    assertThatThrownBy(() -> deferred.commit(List.of(rewrite(1, 2)))).hasMessage("planted");
    tables.afterWrite = () -> {};
    deferred.applyAll();

    assertThat(tables.memory.scan(DeferredWrites.RECORDS, 10)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, 20_000})
  void objectsThatGrowDoNotTakeTheMapPastItsLimit(int grownBytes) {
    var deferred = new DeferredWrites(new FakeTables(), 1, Long.MAX_VALUE, 20_000);
    for (int size : new int[] {1, grownBytes}) {
      deferred.commit(IntStream.range(0, 100).mapToObj(id -> rewrite(id, size)).toList());
    }

    assertThat(
            IntStream.range(0, 100)
                .mapToObj(id -> deferred.find(Key.of(Space.OBJECT, id)))
                .mapToInt(held -> held == null ? 0 : held.length)
                .sum())
        .isLessThan(20_000);
  }

  @Test
  void aCleanStopRestoresThePlainFormatEvenIfNoRecordIsLeft() {
    RocksStore killed = open();
    killed.commit(List.of(new Version(RocksStore.FORMAT_KEY, Longs.toByteArray(2))), 0);
    crash(killed);
    open().close();

    try (RocksStore store = open()) {
      assertThat(formatOf(store)).isOne();
    }
  }

  private static final class FakeTables implements DeferredWrites.Tables {
    final InMemoryStore memory = new InMemoryStore();
    Runnable afterWrite = () -> {};

    @Override
    public void write(List<Version> writes) {
      memory.commit(writes, 0);
      afterWrite.run();
    }

    @Override
    public void delete(KeyRange range) {
      memory.discard(range);
    }
  }

  private static Version rewrite(int id, int bytes) {
    var write = new Version(Key.of(Space.OBJECT, id), new byte[bytes]);
    write.setRewrite(true);
    return write;
  }

  private List<Version> randomBatch(Random random, int busyFrom) {
    var batch = new HashMap<Key, Version>();
    for (int i = random.nextInt(40); i > 0; i--) {
      int id = random.nextInt(8) == 0 ? random.nextInt(OBJECTS) : busyFrom + random.nextInt(60);
      Key key = Key.of(Space.OBJECT, 1 + id % OBJECTS);
      byte[] value = null;
      if (random.nextInt(10) > 0) {
        value = new byte[random.nextInt(200) == 0 ? 1100 : 1 + random.nextInt(8)];
        random.nextBytes(value);
      }
      var write = new Version(key, value);
      // The engine does not know that a key exists if it has been evicted.
      write.setRewrite(model.containsKey(key) && random.nextInt(5) > 0);
      batch.put(key, write);
    }
    batch.forEach((key, write) -> model.compute(key, (same, old) -> write.bytes()));
    return List.copyOf(batch.values());
  }

  private void assertHolds(Store store) {
    List<Version> stored = store.scan(KeyRange.all(Space.OBJECT), Integer.MAX_VALUE);
    assertThat(stored.stream().map(Version::key).toList()).isEqualTo(List.copyOf(model.keySet()));
    stored.forEach(version -> assertArrayEquals(model.get(version.key()), version.bytes()));
    for (int id = 1; id <= OBJECTS; id++) {
      Key key = Key.of(Space.OBJECT, id);
      assertArrayEquals(model.get(key), store.read(key).bytes());
    }
  }

  /** Closes the files and applies nothing, which leaves what a killed process would. */
  private static void crash(RocksStore store) {
    store.database().close();
  }

  private static long formatOf(Store store) {
    return Longs.fromByteArray(store.read(RocksStore.FORMAT_KEY).bytes());
  }

  private RocksStore open() {
    return RocksStore.open(options(), GENERATION_BYTES);
  }

  private RocksStore.Options options() {
    return new RocksStore.Options(root, false, 1 << 20, 64);
  }
}
