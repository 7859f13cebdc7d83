package io.sgs.engine.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.TransactionTimeoutException;
import io.sgs.engine.runtime.ManualPlatform;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.SlowReadStore;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class VersionsTest {
  private static final Key KEY = Key.of(Space.OBJECT, 1);

  @Test
  void aLoadThatOutlastsItsAttemptDoesNotCacheWhatWasOverwrittenMeanwhile() throws Exception {
    var store = new SlowReadStore();
    var clock = new ManualPlatform(1, 0);
    var bare = new BareLog(store, clock, 1 << 20, 1 << 20);
    bare.writer.start(clock);
    var loading = new CompletableFuture<Void>();
    var diskAnswers = new CompletableFuture<Void>();
    store.duringRead =
        () -> {
          loading.complete(null);
          diskAnswers.join();
        };

    Attempt slow = bare.log.begin();
    var read = CompletableFuture.runAsync(() -> slow.read(KEY), task -> new Thread(task).start());
    loading.get(30, TimeUnit.SECONDS);
    slow.abort(new TransactionTimeoutException("The watchdog gave up on it."));
    try (Attempt blind = bare.log.begin()) {
      BareLog.write(blind, KEY, 7);
      bare.log.commit(blind, BareLog.NO_HOOKS);
    }
    var writer = new Thread(clock::runUntilIdle);
    writer.start();
    while (writer.isAlive() && !isWaitingForALoad(writer)) {
      Thread.onSpinWait();
    }
    diskAnswers.complete(null);
    assertThatThrownBy(read::join).hasCauseInstanceOf(TransactionTimeoutException.class);
    writer.join();

    try (Attempt later = bare.log.begin()) {
      assertThat(BareLog.read(later, KEY)).isEqualTo(7);
    }
  }

  private static boolean isWaitingForALoad(Thread thread) {
    return thread.getState() == Thread.State.BLOCKED
        && Arrays.stream(thread.getStackTrace())
            .anyMatch(frame -> frame.getMethodName().equals("retire"));
  }
}
