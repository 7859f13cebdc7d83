package io.sgs.engine.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sgs.app.TransactionTimeoutException;
import io.sgs.engine.runtime.ManualPlatform;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.SlowReadStore;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class VersionsTest {
  private static final int CACHE_BYTES = 16 << 10;
  private static final Key KEY = Key.of(Space.OBJECT, 1);

  private final SlowReadStore store = new SlowReadStore();
  private final ManualPlatform clock = new ManualPlatform(1, 0);
  private final BareLog bare = new BareLog(store, clock, CACHE_BYTES, 1 << 20);
  private final CompletableFuture<Void> storeAnswers = new CompletableFuture<>();

  @AfterEach
  void letTheStoreAnswer() {
    storeAnswers.complete(null);
  }

  @Test
  void aLoadThatOutlastsItsAttemptDoesNotCacheWhatWasOverwrittenMeanwhile() throws Exception {
    Attempt slow = bare.begin();
    CompletableFuture<Long> read = beginToRead(slow);
    slow.abort(new TransactionTimeoutException("The watchdog gave up on it."));

    writeWhileTheStoreIsSilent();
    storeAnswers.complete(null);

    assertThatThrownBy(read::join).hasCauseInstanceOf(TransactionTimeoutException.class);
    try (Attempt later = bare.begin()) {
      assertThat(BareLog.read(later, KEY)).isEqualTo(7);
    }
  }

  @Test
  void aWalkOverTheWorldEvictsItselfAndSparesWhatIsInUse() {
    for (int id = 2; id < 5000; id++) {
      read(KEY);
      read(Key.of(Space.OBJECT, id));
    }
    assertThat(bare.versions.misses()).isLessThan(5010);
    long before = bare.versions.misses();
    IntStream.range(2, 5000).forEach(id -> read(Key.of(Space.OBJECT, id)));
    assertThat(bare.versions.misses() - before).isGreaterThan(4800);
  }

  @Test
  void whatIsOnlyWrittenLeavesMemoryOnceItIsDurable() {
    write(KEY, 7);
    assertThat(read(KEY)).isEqualTo(7);
    assertThat(bare.versions.misses()).isOne();
    write(KEY, 8);
    assertThat(read(KEY)).isEqualTo(8);
    assertThat(bare.versions.misses()).isOne();
  }

  @Test
  void anEvictedReadIsNoConflictUnlessItsKeyHasBeenWritten() {
    for (boolean written : new boolean[] {false, true}) {
      try (Attempt reader = bare.begin()) {
        BareLog.read(reader, KEY);
        IntStream.range(2, 1000).forEach(id -> BareLog.read(reader, Key.of(Space.OBJECT, id)));
        write(written ? KEY : Key.of(Space.OBJECT, 9999), 7);
        IntStream.range(1000, 2000).forEach(id -> read(Key.of(Space.OBJECT, id)));
        assertThat(catchThrowable(() -> bare.log.commit(reader)) instanceof Conflict)
            .isEqualTo(written);
      }
    }
  }

  @Test
  void aLongAttemptPinsNothingThatNoTransactionReads() {
    try (Attempt slow = bare.begin()) {
      try (Attempt busy = bare.begin()) {
        BareLog.write(busy, Key.of(Space.TIMER, 1), 1);
        busy.charge(2000);
        busy.logEntry().add(new byte[1000]);
        bare.log.commit(busy);
      }
      clock.runUntilIdle();
      assertThat(store.scan(KeyRange.all(Space.DELIVERY), 2)).hasSize(1);
      assertThat(bare.backlog.bytes()).isZero();
      assertThat(slow.abortCause()).isNull();
    }
  }

  private long read(Key key) {
    try (Attempt attempt = bare.begin()) {
      return BareLog.read(attempt, key);
    }
  }

  private void write(Key key, long value) {
    try (Attempt attempt = bare.begin()) {
      BareLog.write(attempt, key, value);
      bare.log.commit(attempt);
    }
    clock.runUntilIdle();
  }

  private CompletableFuture<Long> beginToRead(Attempt attempt) throws Exception {
    var asked = new CompletableFuture<Void>();
    store.duringRead =
        () -> {
          asked.complete(null);
          storeAnswers.join();
        };
    var read =
        CompletableFuture.supplyAsync(
            () -> BareLog.read(attempt, KEY), task -> new Thread(task).start());
    asked.get(30, TimeUnit.SECONDS);
    return read;
  }

  private void writeWhileTheStoreIsSilent() throws Exception {
    try (Attempt blind = bare.begin()) {
      BareLog.write(blind, KEY, 7);
      bare.log.commit(blind);
    }
    CompletableFuture.runAsync(clock::runUntilIdle, task -> new Thread(task).start())
        .get(30, TimeUnit.SECONDS);
  }
}
