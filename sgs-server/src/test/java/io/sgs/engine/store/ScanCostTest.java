package io.sgs.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.testing.Racers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.rocksdb.PerfContext;
import org.rocksdb.PerfLevel;

/** Scans of ranges with many removals. Cost is the number of tombstones that RocksDB steps over. */
class ScanCostTest {
  private static final int REMOVED = 20_000;
  private static final KeyRange NAMES = KeyRange.all(Space.BINDING);

  private RocksStore store;

  @BeforeEach
  void open(@TempDir Path root) {
    store = RocksStore.open(new RocksStore.Options(root, false, 1 << 20, 64));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"BINDING", "MEMBER", "TIMER", "JOB", "DELIVERY"})
  void onlyTheFirstWalkPaysForWhatWasRemovedBeforeBetweenAndAfter(Space space) {
    write(space, LongStream.range(0, REMOVED), true);
    write(space, LongStream.range(0, REMOVED).filter(number -> number % 200 != 100), false);
    Runnable walk = () -> assertThat(walk(KeyRange.all(space))).hasSize(REMOVED / 200);

    assertThat(tombstonesSteppedOver(walk)).isGreaterThan(REMOVED / 2);
    assertThat(tombstonesSteppedOver(walk)).isZero();
  }

  @Test
  void aQueueThatIsReadFromItsStartNeverGetsSlower() {
    long worst = 0;
    for (long head = 0; head < 2000; head++) {
      write(Space.BINDING, LongStream.of(head), true);
      long expected = head;
      Runnable peek = () -> assertThat(numbers(store.scan(NAMES, 1))).containsExactly(expected);
      worst = Math.max(worst, tombstonesSteppedOver(peek));
      write(Space.BINDING, LongStream.of(head), false);
    }
    assertThat(worst).isLessThan(50);
  }

  @Test
  void scansAgreeWithAModelThroughWritesAndRemovals() {
    var random = new Random(1);
    var model = new TreeSet<Long>();
    for (int step = 0; step < 3000; step++) {
      long from = random.nextInt(1000);
      long to = from + (random.nextBoolean() ? 1 : random.nextInt(100));
      boolean present = random.nextInt(to - from == 1 ? 2 : 5) == 0;
      write(Space.BINDING, LongStream.range(from, to), present);
      LongStream.range(from, to).forEach(present ? model::add : model::remove);

      long start = random.nextInt(1000);
      long end = start + random.nextInt(500);
      int limit = random.nextBoolean() ? 1 : 1 + random.nextInt(20);
      var range = new KeyRange(Key.of(Space.BINDING, start), Key.of(Space.BINDING, end));
      assertThat(numbers(store.scan(range, limit)))
          .isEqualTo(model.subSet(start, end).stream().limit(limit).toList());
    }
  }

  /** Each key is written into a run of tombstones that other threads are searching. */
  @Test
  void aScanNeverMissesAKeyWhoseCommitHasReturned() throws Exception {
    var next = new AtomicLong();
    BooleanSupplier racing = Racers.forMillis(1000);
    Racers.run(
        3,
        (racer, random) -> {
          do {
            if (racer > 0) {
              store.scan(NAMES, racer);
              continue;
            }
            long first = next.getAndAdd(2000);
            write(Space.BINDING, LongStream.range(first, first + 2000), false);
            Racers.jitter(random);
            long key = first + random.nextInt(2000);
            write(Space.BINDING, LongStream.of(key), true);
            assertThat(numbers(store.scan(NAMES, 1 + random.nextInt(2)))).containsExactly(key);
            write(Space.BINDING, LongStream.of(key), false);
          } while (racing.getAsBoolean());
        });
  }

  private void write(Space space, LongStream numbers, boolean present) {
    List<Version> writes =
        numbers.mapToObj(n -> new Version(Key.of(space, n), present ? new byte[1] : null)).toList();
    store.commit(writes, 0);
  }

  /** Goes from key to key, as {@code nextBoundName} does. */
  private List<Key> walk(KeyRange all) {
    var keys = new ArrayList<Key>();
    for (List<Version> next = store.scan(all, 1); !next.isEmpty(); ) {
      keys.add(next.get(0).key());
      next = store.scan(all.after(next.get(0).key()), 1);
    }
    return keys;
  }

  private static List<Long> numbers(List<Version> versions) {
    return versions.stream().map(version -> version.key().number()).toList();
  }

  private long tombstonesSteppedOver(Runnable scans) {
    return store
        .database()
        .use(
            db -> {
              db.setPerfLevel(PerfLevel.ENABLE_COUNT);
              PerfContext counts = db.getPerfContext();
              counts.reset();
              scans.run();
              db.setPerfLevel(PerfLevel.DISABLE);
              return counts.getInternalDeleteSkippedCount();
            });
  }
}
