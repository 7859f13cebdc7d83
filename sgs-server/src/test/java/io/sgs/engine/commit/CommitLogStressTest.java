package io.sgs.engine.commit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.testing.Racers;
import io.sgs.engine.testing.SlowReadStore;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Threads race each other, the writer, unpinning and eviction. */
class CommitLogStressTest {
  private static final int THREADS = 4;
  private static final int KEYS = 6;
  static final long TINY_CACHE_BYTES = 600;

  private final SlowReadStore store = new SlowReadStore();
  private final ThreadedPlatform platform = new ThreadedPlatform(getClass().getClassLoader());
  private final CompletableFuture<Throwable> fatal = new CompletableFuture<>();

  @AfterEach
  void stop() {
    platform.close();
    assertThat(fatal).isNotDone();
  }

  @Test
  void everyViewIsWholeAndEffectsRunAloneInCommitOrder() throws Exception {
    raceTransfers(start(), store, fatal);
  }

  /** Balances add up to 0, and one of 0 is an absent key, so keys come and go within the range. */
  static void raceTransfers(BareLog bare, Store store, CompletableFuture<Throwable> fatal)
      throws Exception {
    long[] released = new long[KEYS]; // No lock: only effects touch it.
    BooleanSupplier racing = Racers.forMillis(1500);

    Racers.run(
        THREADS,
        (racer, random) -> {
          do {
            Racers.await("room in the backlog", () -> !bare.backlog.isFull() || fatal.isDone());
            try (Attempt attempt = bare.begin()) {
              switch (random.nextInt(4)) {
                case 0 ->
                    assertThat(sum(attempt.scan(KeyRange.all(Space.BINDING), Integer.MAX_VALUE)))
                        .isZero();
                case 1 ->
                    assertThat(
                            IntStream.range(0, KEYS)
                                .mapToLong(i -> BareLog.read(attempt, key(i)))
                                .sum())
                        .isZero();
                default -> {
                  add(attempt, random.nextInt(KEYS), 1, released);
                  Racers.jitter(random);
                  add(attempt, random.nextInt(KEYS), -1, released);
                }
              }
              bare.log.commit(attempt);
            } catch (Conflict lost) {
              // The next round is as good as a retry.
            }
          } while (racing.getAsBoolean() && !fatal.isDone());
        });

    Racers.await("the last batch", () -> bare.log.isDrained() || fatal.isDone());
    assertThat(IntStream.range(0, KEYS).mapToLong(i -> sum(List.of(store.read(key(i))))).toArray())
        .isEqualTo(released);
    bare.backlog.add(bare.backlog.limitBytes());
    Racers.await("the backlog to empty", () -> !bare.backlog.isFull() || fatal.isDone());
  }

  /** Readers are doomed in the middle of their loads, as the watchdog dooms a slow one. */
  @Test
  void theCacheNeverAnswersWithLessThanTheLastCommit() throws Exception {
    BareLog bare = start();
    var committed = new AtomicLongArray(KEYS);
    var reading = new ConcurrentHashMap<Thread, Attempt>();
    store.duringRead =
        () -> {
          if (ThreadLocalRandom.current().nextInt(4) == 0) {
            reading.get(Thread.currentThread()).abort(new Conflict("Too slow."));
            LockSupport.parkNanos(100_000);
          }
        };
    BooleanSupplier racing = Racers.forMillis(1500);

    Racers.run(
        THREADS,
        (racer, random) -> {
          do {
            int index = random.nextInt(KEYS);
            long known = committed.get(index);
            try (Attempt attempt = bare.begin()) {
              reading.put(Thread.currentThread(), attempt);
              if (racer == 0) {
                BareLog.write(attempt, key(index), known + 1);
                bare.log.commit(attempt);
                committed.set(index, known + 1);
              } else {
                assertThat(BareLog.read(attempt, key(index))).isGreaterThanOrEqualTo(known);
              }
            } catch (Conflict doomed) {
              // Only what it left in the cache matters.
            }
            if (racer == 0) {
              Racers.await("the write to be durable", () -> bare.log.isDrained() || fatal.isDone());
            }
          } while (racing.getAsBoolean() && !fatal.isDone());
        });
  }

  private BareLog start() {
    platform.onFatal(fatal::complete);
    return new BareLog(store, platform, TINY_CACHE_BYTES, 20_000);
  }

  private static void add(Attempt attempt, int index, long amount, long[] released) {
    long before = BareLog.read(attempt, key(index));
    BareLog.write(attempt, key(index), before + amount);
    attempt.add(new Change(released, index, before, amount));
  }

  @SuppressWarnings("ArrayRecordComponent") // Changes are never compared.
  private record Change(long[] released, int index, long before, long amount) implements Effect {
    @Override
    public void apply() {
      assertThat(released[index]).as("the balance that the last effect left").isEqualTo(before);
      released[index] += amount;
    }
  }

  private static long sum(List<Version> versions) {
    return versions.stream()
        .filter(Version::isPresent)
        .mapToLong(version -> Longs.fromByteArray(version.bytes()))
        .sum();
  }

  private static Key key(int index) {
    return Key.named(Space.BINDING, "account" + index);
  }
}
