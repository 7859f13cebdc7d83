package io.sgs.engine.postgres;

import static com.google.common.util.concurrent.Uninterruptibles.tryAcquireUninterruptibly;
import static io.sgs.engine.service.Announcer.CALLS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.service.Announcer;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A singleton service on three nodes, each of which runs only when the test tells it to. */
class SingletonFailoverTest {
  private final String url = TestDatabase.newWorld();
  private final List<TestWorld> running = new ArrayList<>();
  private TestWorld owner;

  @BeforeEach
  void startNodes() {
    Announcer.reset();
    owner = start("owner");
    start("other");
    start("other");
    runOthers();
    assertThat(CALLS.drain()).containsExactly("owner activate 1");
  }

  @AfterEach
  void stopNodes() {
    running.forEach(TestWorld::kill);
    running.forEach(node -> assertThat(node.failures()).isEmpty());
  }

  private TestWorld start(String name) {
    TestWorld node =
        TestWorld.on(
            PostgresStore::join, true, "sgs.cluster.url=" + url, Announcer.LISTED, "node=" + name);
    running.add(node);
    return node;
  }

  /** Lets the other nodes learn who has gone, and do all that follows from it. */
  private void runOthers() {
    List<TestWorld> others = running.stream().filter(node -> node != owner).toList();
    others.forEach(SingletonFailoverTest::awaitRenewal);
    others.forEach(node -> node.advance(Duration.ofSeconds(1)));
  }

  /** Waits for two renewals, since the first may have asked the database too early. */
  private static void awaitRenewal(TestWorld node) {
    Cluster cluster = InCluster.clusterOf(node.engine());
    var renewals = new Semaphore(0);
    cluster.listen(
        new Cluster.Listener() {
          @Override
          public void renewed() {
            renewals.release();
          }

          @Override
          public void leaseLost(StoreFailedException cause) {}
        });
    for (int i = 0; i < 2; i++) {
      cluster.setState(Cluster.State.SERVING); // This brings the next renewal forward.
      assertThat(tryAcquireUninterruptibly(renewals, Duration.ofSeconds(30))).isTrue();
    }
  }

  @Test
  void aCleanStopHandsOverOnlyOnceDeactivateHasReturned() {
    Announcer.during =
        call -> {
          if (call.startsWith("owner deactivate")) {
            runOthers();
          }
        };
    running.remove(owner);
    owner.close();
    assertThat(CALLS.drain()).containsExactly("owner deactivate, and commits", "owner shutdown");
    runOthers();
    assertThat(CALLS.drain()).containsExactly("other activate 2");
  }

  @Test
  void oneSurvivorTakesOverFromAKilledOwnerAndANewcomerDoesNot() {
    running.remove(owner);
    owner.kill();
    runOthers();
    start("newcomer");
    runOthers();
    assertThat(CALLS.drain()).containsExactly("other activate 2");
  }

  @Test
  void anOwnerThatWasPausedPastItsLeaseCommitsNothing() throws Exception {
    // This is what the others do to a node whose lease has run out.
    TestDatabase.execute(url, "SELECT sgs_fence_1(%d, false)".formatted(InCluster.idOf(owner)));
    runOthers();
    assertThat(CALLS.drain()).containsExactly("other activate 2");

    assertThat(owner.engine().fatal().get(30, TimeUnit.SECONDS)).hasMessageContaining("lease");
    running.remove(owner);
    owner.close();
    assertThat(CALLS.drain())
        .containsExactly("owner deactivate, and commits nothing", "owner shutdown");
  }
}
