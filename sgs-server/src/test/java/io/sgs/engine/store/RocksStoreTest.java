package io.sgs.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Longs;
import io.sgs.engine.testing.Racers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RocksStoreTest {
  private static final int[] SIZES = {0, 1, 127, 128, 129, 16_383, 16_384, 100_000};

  @TempDir Path root;

  @Test
  void valuesThatGrowShrinkAndVanishReadTheSameBeforeAndAfterReopening() {
    var random = new Random(1);
    var model = new TreeMap<Key, byte[]>();
    for (int boot = 0; boot < 4; boot++) {
      try (RocksStore store = open()) {
        assertHolds(store, model);
        for (int i = 0; i < 300; i++) {
          Key key = Key.named(Space.BINDING, "n".repeat(random.nextInt(12) * 20));
          byte[] value =
              random.nextInt(5) == 0 ? null : new byte[SIZES[random.nextInt(SIZES.length)]];
          if (value != null) {
            random.nextBytes(value);
          }
          model.compute(key, (same, old) -> value);
          write(store, key, value);
          assertThat(store.read(key).bytes()).isEqualTo(value);
        }
        assertHolds(store, model);
      }
    }
  }

  @Test
  void rewritingOneObjectDoesNotGrowTheLogForEver() throws IOException {
    try (RocksStore store = open()) {
      for (int i = 0; i < 160; i++) {
        write(store, Key.of(Space.OBJECT, 1), new byte[1 << 20]);
      }
    }
    try (Stream<Path> files = Files.list(root.resolve("world"))) {
      assertThat(files.mapToLong(file -> file.toFile().length()).sum()).isLessThan(100 << 20);
    }
  }

  @Test
  void discardedRangeStaysGoneAndItsNeighboursStay() {
    try (RocksStore store = open()) {
      for (int i = 1; i <= 4; i++) {
        write(store, Key.of(Space.DELIVERY, i), new byte[1]);
      }
      store.discard(new KeyRange(Key.of(Space.DELIVERY, 2), Key.of(Space.DELIVERY, 4)));
    }
    try (RocksStore store = open()) {
      assertThat(store.scan(KeyRange.all(Space.DELIVERY), 9))
          .map(version -> version.key().number())
          .containsExactly(1L, 4L);
    }
  }

  /** RocksDB would take the write, and then hide it behind the range's deletion. */
  @Test
  void aDiscardedKeyCannotBeWrittenAgain() {
    Key key = Key.of(Space.DELIVERY, 2);
    try (RocksStore store = open()) {
      write(store, key, new byte[1]);
      store.discard(new KeyRange(Key.of(Space.DELIVERY, 1), Key.of(Space.DELIVERY, 3)));
      store.discard(new KeyRange(Key.of(Space.DELIVERY, 3), Key.of(Space.DELIVERY, 4)));

      assertThatThrownBy(() -> write(store, key, new byte[1])).hasMessageContaining("discarded");
    }
  }

  @Test
  void aScanNeverSeesHalfOfAnUpdateInPlace() throws Exception {
    Key key = Key.of(Space.OBJECT, 1);
    BooleanSupplier racing = Racers.forMillis(700);
    try (RocksStore store = open()) {
      write(store, key, new byte[1 << 20]);
      Racers.run(
          2,
          (racer, random) -> {
            do {
              if (racer == 0) {
                byte[] value = new byte[1 << 20];
                Arrays.fill(value, (byte) random.nextInt());
                write(store, key, value);
              } else {
                byte[] seen = store.scan(KeyRange.all(Space.OBJECT), 1).get(0).bytes();
                assertThat(seen[seen.length - 1]).isEqualTo(seen[0]);
              }
            } while (racing.getAsBoolean());
          });
    }
  }

  @Test
  void newerFormatIsRefusedByName() {
    try (RocksStore store = open()) {
      write(store, RocksStore.FORMAT_KEY, Longs.toByteArray(RocksStore.FORMAT + 1));
    }
    assertThatThrownBy(this::open).hasMessageContaining("store format " + (RocksStore.FORMAT + 1));
  }

  private RocksStore open() {
    return RocksStore.open(new RocksStore.Options(root, false, 1 << 20, 64));
  }

  private static void write(Store store, Key key, byte[] value) {
    store.commit(List.of(new Version(key, value)), 0);
  }

  private static void assertHolds(Store store, Map<Key, byte[]> model) {
    List<Version> stored = store.scan(KeyRange.all(Space.BINDING), 100);
    assertThat(stored).map(Version::key).containsExactlyElementsOf(model.keySet());
    stored.forEach(version -> assertThat(version.bytes()).isEqualTo(model.get(version.key())));
  }
}
