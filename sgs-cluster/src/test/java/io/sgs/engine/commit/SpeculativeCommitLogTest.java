package io.sgs.engine.commit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.sgs.engine.cluster.RemoteLogReader;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.cluster.SpeculativeCommitLog;
import io.sgs.engine.cluster.SpeculativeWriter;
import io.sgs.engine.cluster.StoreReader;
import io.sgs.engine.config.Config;
import io.sgs.engine.postgres.OnPostgres;
import io.sgs.engine.runtime.ManualPlatform;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.runtime.ThreadedPlatform;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.testing.TestWorld;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A node's commit log and writer on PostgreSQL, with no scheduler above them. */
@ExtendWith(OnPostgres.class)
class SpeculativeCommitLogTest {
  private static final Key KEY = Key.of(Space.OBJECT, 1);

  private final Store store = OnPostgres.newWorld().apply(Config.of(TestWorld.settings()));

  private static final class SpeculativeLog extends BareLog {
    SpeculativeLog(Store store, Platform platform) {
      super(store, platform, CommitLogStressTest.TINY_CACHE_BYTES, 20_000);
    }

    @Override
    CommitLog newLog(CommitLog.Parts parts, Signal signal, Store store) {
      var reader = new StoreReader((SharedStore) store, parts.versions(), (Platform) parts.clock());
      return new SpeculativeCommitLog(parts, signal, reader);
    }

    @Override
    BatchWriter newWriter(BatchWriter.Parts parts) {
      var shared = (SharedStore) parts.store();
      // No other node adds to the log, so nothing is ever dispatched.
      var remoteLog = new RemoteLogReader(shared, parts.clock(), null, () -> true, Signal.NONE);
      return new SpeculativeWriter((SpeculativeCommitLog) log, parts, shared, remoteLog);
    }
  }

  /** The database checks every read, so a refusal that nobody asked for shows a stale one. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Tag("slow")
  void everyViewIsWholeAndEffectsRunAloneInCommitOrder(boolean refusing) throws Exception {
    var seen = new AtomicInteger();
    ((OnPostgres.Refusing) store)
        .refuse(transaction -> refusing && seen.getAndIncrement() % 50 == 0);
    var fatal = new CompletableFuture<Throwable>();
    try (var platform = new ThreadedPlatform(getClass().getClassLoader())) {
      platform.onFatal(fatal::complete);
      var bare = new SpeculativeLog(store, platform);

      CommitLogStressTest.raceTransfers(bare, store, fatal);

      assertThat(fatal).isNotDone();
      assertThat(bare.writer.counts().refused() > 0).isEqualTo(refusing);
    }
  }

  @Test
  void undoingARefusalDoesNotWaitForALoad() throws Exception {
    var asked = new CompletableFuture<Void>();
    var storeAnswers = new CompletableFuture<Void>();
    SharedStore slow =
        Reflection.newProxy(
            SharedStore.class,
            (proxy, method, arguments) -> {
              Object answer = method.invoke(store, arguments);
              if (method.getName().equals("read")) {
                asked.complete(null);
                storeAnswers.join();
              }
              return answer;
            });
    var clock = new ManualPlatform(1, 0);
    var bare = new SpeculativeLog(slow, clock);
    ((OnPostgres.Refusing) store).refuse(transaction -> true);
    var undone = new CompletableFuture<Void>();
    Attempt reader = bare.begin();
    var read = CompletableFuture.supplyAsync(() -> BareLog.read(reader, KEY), this::onNewThread);
    try {
      asked.get(30, TimeUnit.SECONDS);
      try (Attempt blind = bare.begin()) {
        BareLog.write(blind, KEY, 7);
        blind.onDiscard(() -> undone.complete(null));
        bare.log.commit(blind);
      }
      CompletableFuture.runAsync(clock::runUntilIdle, this::onNewThread).get(30, TimeUnit.SECONDS);

      assertThat(undone).isDone();
    } finally {
      storeAnswers.complete(null);
    }
    assertThat(read.join()).as("what the load gives, now that the write is undone").isZero();
  }

  private void onNewThread(Runnable task) {
    new Thread(task).start();
  }
}
