package io.sgs.engine.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.TransactionTimeoutException;
import io.sgs.engine.runtime.ManualPlatform;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.SlowReadStore;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The store takes its time over one read, while the writer has work to do on the same key. */
class VersionsTest {
  private static final Key KEY = Key.of(Space.OBJECT, 1);

  private final SlowReadStore store = new SlowReadStore();
  private final ManualPlatform clock = new ManualPlatform(1, 0);
  private final BareLog bare = new BareLog(store, clock, 1 << 20, 1 << 20);
  private final CompletableFuture<Void> storeAnswers = new CompletableFuture<>();

  @AfterEach
  void letTheStoreAnswer() {
    storeAnswers.complete(null);
  }

  @Test
  void aLoadThatOutlastsItsAttemptDoesNotCacheWhatWasOverwrittenMeanwhile() throws Exception {
    Attempt slow = bare.log.begin();
    CompletableFuture<Long> read = beginToRead(slow);
    slow.abort(new TransactionTimeoutException("The watchdog gave up on it."));

    writeWhileTheStoreIsSilent(BareLog.NO_HOOKS);
    storeAnswers.complete(null);

    assertThatThrownBy(read::join).hasCauseInstanceOf(TransactionTimeoutException.class);
    try (Attempt later = bare.log.begin()) {
      assertThat(BareLog.read(later, KEY)).isEqualTo(7);
    }
  }

  @Test
  void undoingARefusalDoesNotWaitForALoad() throws Exception {
    CompletableFuture<Long> read = beginToRead(bare.log.begin());
    store.memory.refuse(transaction -> true);
    var undone = new AtomicBoolean();

    writeWhileTheStoreIsSilent(BareLog.hooks(() -> undone.set(true)));

    assertThat(undone).isTrue();
    storeAnswers.complete(null);
    assertThatThrownBy(read::join).hasCauseInstanceOf(Conflict.class);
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

  private void writeWhileTheStoreIsSilent(CommitHooks hooks) throws Exception {
    bare.writer.start(clock);
    try (Attempt blind = bare.log.begin()) {
      BareLog.write(blind, KEY, 7);
      bare.log.commit(blind, hooks);
    }
    CompletableFuture.runAsync(clock::runUntilIdle, task -> new Thread(task).start())
        .get(30, TimeUnit.SECONDS);
  }
}
