package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.UpgradePlan;
import io.sgs.app.Upgrades;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestWorld;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class StartingTogetherTest extends OnThreads {
  private static final int NODES = 3;
  private static final AtomicInteger calls = new AtomicInteger();
  private static final String GAME = "sgs.app.listener=" + CountedGame.class.getName();
  private static final String NEWER = "sgs.app.upgrades=" + TwoSlices.class.getName();

  private final String url = TestDatabase.newWorld();

  public static final class CountedGame implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties props) {
      calls.incrementAndGet();
      Journal.add("initialized");
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return null;
    }
  }

  public static final class TwoSlices implements Upgrades {
    @Override
    public void declare(UpgradePlan plan) {
      plan.migrate(
          1,
          cursor -> {
            calls.incrementAndGet();
            Journal.add(cursor == null ? "first slice" : "second slice");
            return cursor == null ? "more" : null;
          });
    }
  }

  private List<TestWorld> startTogether(String... settings) throws Exception {
    calls.set(0);
    var barrier = new CyclicBarrier(NODES);
    var starts = new ArrayList<FutureTask<TestWorld>>();
    for (int i = 0; i < NODES; i++) {
      starts.add(
          new FutureTask<>(
              () -> {
                barrier.await();
                return start(url, settings);
              }));
      new Thread(starts.get(i)).start();
    }
    var nodes = new ArrayList<TestWorld>();
    for (FutureTask<TestWorld> start : starts) {
      nodes.add(start.get());
    }
    return nodes;
  }

  @Test
  void initializeAndThenAMigrationRunOnce() throws Exception {
    List<TestWorld> older = startTogether(GAME);
    assertThat(calls).hasValue(1);
    older.forEach(this::kill);

    List<TestWorld> newer = startTogether(GAME, NEWER);
    assertThat(calls).hasValue(2);
    for (TestWorld node : newer) {
      assertThat(Journal.of(node)).containsExactly("initialized", "first slice", "second slice");
    }
  }

  @Test
  void aMigrationIsRefusedWhileAnOlderNodeServesAndAnOlderNodeAfterIt() {
    TestWorld older = start(url, GAME);
    // On the fake clock, its wait for the older node's lease to run out takes no time.
    assertThatThrownBy(
            () -> TestWorld.on(PostgresStore::join, true, "sgs.cluster.url=" + url, GAME, NEWER))
        .hasMessageContaining("migration 1 to run, and nodes [1] are serving an older one");
    assertThat(Journal.of(older)).containsExactly("initialized");

    kill(older);
    assertThat(Journal.of(start(url, GAME, NEWER))).hasSize(3);
    assertThatThrownBy(() -> start(url, GAME)).hasMessageContaining("has had migration 1");
  }
}
