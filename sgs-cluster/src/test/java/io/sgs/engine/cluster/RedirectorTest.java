package io.sgs.engine.cluster;

import static io.sgs.engine.cluster.Cluster.State.DRAINING;
import static io.sgs.engine.cluster.Cluster.State.SERVING;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Stage;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class RedirectorTest implements Clock {
  private final FakeCluster cluster = new FakeCluster();
  private final Collection<RedirectedLink> links = new ConcurrentLinkedQueue<>();
  private final Redirector redirector =
      new Redirector(
          new NodeDirectory(cluster, 1, new NodeAddress(FakeCluster.addressOf(1), Map.of())),
          links::iterator,
          players -> {},
          this);

  private long now;
  private int told;
  private int moved;

  @Override
  public long nanoTime() {
    return now;
  }

  @Override
  public long wallMillis() {
    return 0;
  }

  private final class Link implements RedirectedLink {
    @Override
    public void nameOtherNodes() {
      told++;
    }

    @Override
    public void sendAway() {
      moved++;
      links.remove(this);
    }
  }

  private void link(int count) {
    for (int i = 0; i < count; i++) {
      links.add(new Link());
    }
  }

  /** Steps more often than it asks to be, as wake-ups may. */
  private void run(long millis) {
    for (long end = now + millis * 1_000_000; now < end; now += Redirector.TICK_NANOS / 4) {
      redirector.step();
    }
  }

  private void drain(int seconds, boolean balanced) {
    redirector.setDrain(
        Redirector.Pace.of(now, Duration.ofSeconds(seconds), links.size(), balanced));
  }

  @Test
  void linksAreToldOnceForEachChangeOfMembersAndNeverOfLoad() {
    link(2500);
    cluster.put(2, SERVING, 0);
    run(100);
    assertThat(told).isEqualTo(1000);
    run(1000);
    assertThat(told).isEqualTo(2500);

    cluster.put(2, SERVING, 77);
    assertThat(redirector.step()).isEqualTo(Stage.IDLE);
    assertThat(told).isEqualTo(2500);

    cluster.put(2, DRAINING, 77);
    run(1000);
    assertThat(told).isEqualTo(5000);
    assertThat(moved).isZero();
  }

  @Test
  void aDrainMovesFiveHundredASecondUntilItIsCalledOff() {
    link(2000);
    cluster.put(2, SERVING, 0);
    drain(300, false);
    run(1000);
    assertThat(moved).isEqualTo(500);

    redirector.setDrain(null);
    run(1000);
    assertThat(moved).isEqualTo(500);
    assertThat(cluster.statesSet).containsExactly(DRAINING, SERVING);
  }

  @Test
  void aShortDrainGivesTheBalancerNoticeAndIsDoneHalfway() {
    link(8000);
    cluster.put(2, SERVING, 0);
    drain(10, true);
    run(1000);
    assertThat(moved).isZero();
    run(2000);
    assertThat(moved).isEqualTo(4000);
    run(2000);
    assertThat(links).isEmpty();
  }

  @Test
  void nobodyIsMovedUntilAnotherNodeServes() {
    link(10);
    cluster.put(2, DRAINING, 0);
    drain(300, false);
    run(1000);
    assertThat(moved).isZero();

    cluster.put(3, SERVING, 0);
    run(100);
    link(1);
    run(100);
    assertThat(moved).isEqualTo(11);
  }
}
