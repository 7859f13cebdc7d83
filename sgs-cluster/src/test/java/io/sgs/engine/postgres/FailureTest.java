package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.Job;
import io.sgs.app.Jobs;
import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.Scripts;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import io.sgs.perf.postgres.ScratchDatabase;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nodes on real threads, while connections, nodes and the database fail. */
class FailureTest extends OnThreads {
  private static final List<String> jobKeys = new CopyOnWriteArrayList<>();
  private static final CountDownLatch firstRunMayEnd = new CountDownLatch(1);

  private static ScratchDatabase own;

  private record Payment() implements Job<String> {
    @Override
    public String run(String key) throws InterruptedException {
      jobKeys.add(key);
      if (jobKeys.size() > 1) {
        return "second run";
      }
      firstRunMayEnd.await();
      return "first run";
    }

    @Override
    public void succeeded(String result) {
      Journal.add(result);
    }

    @Override
    public void failed(Throwable cause) {
      Journal.add("failed: " + cause);
    }
  }

  @BeforeAll
  static void startDatabase() {
    // A crash of its processes loses what they have not written, with or without fsync.
    own = TestDatabase.startOwn("fsync=off", "synchronous_commit=off", "wal_writer_delay=10s");
  }

  @AfterAll
  static void closeDatabase() {
    if (own != null) {
      own.close();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aCommitWhoseAnswerIsLostCountsOnce(CommitCutter.When when) throws IOException {
    int port = TestDatabase.shared().port();
    try (var cutter = new CommitCutter(port, "the cut one", when)) {
      TestWorld node = start(TestDatabase.newWorld().replace(":" + port, ":" + cutter.port()));
      TestLink ann = enter(node, "ann");
      ann.send("the cut one");
      assertThat(ann.next()).isEqualTo("noted the cut one");
      ann.send("next");
      assertThat(ann.next()).isEqualTo("noted next");
      assertThat(cutter.hasCut()).isTrue();
      if (when == CommitCutter.When.DELAYED) {
        cutter.deliverLate();
      }
      assertThat(Journal.of(node)).containsExactly("the cut one", "next");
      assertThat(ann.heard()).isEmpty();
      kill(node);
    }
  }

  @Test
  void theJobOfANodeThatLostItsLeaseMovesAndItsCallbackCommitsOnce() throws Exception {
    String url = TestDatabase.newWorld();
    // Its next renewal is a second away, so it does not know yet when its job ends.
    TestWorld first = start(url);
    TestWorld second = start(url);
    String key = first.call(() -> AppContext.getManager(Jobs.class).submit(new Payment()));
    first.await(() -> !jobKeys.isEmpty());
    InCluster.clusterOf(first.engine()).setState(Cluster.State.SERVING);
    TestDatabase.execute(url, "SELECT sgs_fence_1(1, false)");
    firstRunMayEnd.countDown();

    assertThat(first.engine().fatal().get()).hasStackTraceContaining("longer than its lease");
    second.await(() -> second.count(Space.JOB) == 0);
    assertThat(jobKeys).containsExactly(key, key);
    assertThat(Journal.of(second)).containsExactly("second run");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nodesHoldTheirSessionsWhileTheDatabaseIsAwayAndLoseNothing(boolean crash) {
    String url = own.newWorld();
    List<TestWorld> nodes = List.of(start(url), start(url));
    TestLink ann = enter(nodes.get(0), "ann");
    TestLink bob = enter(nodes.get(1), "bob");
    ann.send("before");
    assertThat(ann.next()).isEqualTo("noted before");

    if (crash) {
      own.crash();
    } else {
      own.stop();
    }
    ann.send("during");
    assertThatThrownBy(() -> nodes.get(1).store().read(Key.of(Space.OBJECT, 1)))
        .isInstanceOf(StoreUnavailableException.class);
    assertThat(ann.heard()).isEmpty();
    own.startAgain();
    // As though it had been away for longer than any lease.
    TestDatabase.execute(url, "UPDATE sgs_nodes SET expires = now() - interval '1 hour'");

    assertThat(ann.next()).isEqualTo("noted during");
    bob.send("after");
    assertThat(bob.next()).isEqualTo("noted after");
    nodes.get(1).run(() -> Scripts.say("ann", "from afar"));
    assertThat(ann.next()).isEqualTo("from afar");
    assertThat(Journal.of(nodes.get(0))).containsExactly("before", "during", "after");
    assertThat(nodes).noneMatch(node -> node.engine().fatal().isDone());
  }

  @Test
  void anUnsyncedNodeOutlivesARestartButStopsAfterACrashAndItsPlayersLogInAgain() {
    String url = own.newWorld();
    String[] settings = {"sgs.cluster.url=" + url, "sgs.store.sync=false"};
    TestWorld node = TestWorld.on(PostgresStore::join, true, settings);
    node.onLogin(Player::echoing);
    var ann = new ResumingClient(node, "ann");
    own.stop();
    own.startAgain();
    node.run(() -> Journal.add("kept"));
    TestDatabase.execute(url, "CHECKPOINT");
    node.run(() -> Journal.add("acknowledged, and perhaps lost"));

    own.crash();
    own.startAgain();
    assertThatThrownBy(() -> node.run(() -> Journal.add("too late")))
        .hasStackTraceContaining("with sgs.store.sync=false it may have lost commits");
    try (var next = TestWorld.on(PostgresStore::join, true, settings)) {
      ann.resumeOn(next);
      assertThat(ann.heard()).containsExactly("ended: The session has ended. Log in again.");
      assertThat(Journal.of(next)).startsWith("kept").doesNotContain("too late");
    } finally {
      node.kill();
    }
  }
}
