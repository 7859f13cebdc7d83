package io.sgs.simulation.store;

import io.sgs.engine.cluster.StoreTransaction;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Version;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.time.Timeline;
import java.util.List;
import java.util.function.Consumer;

/**
 * A shared store to which several nodes write at once. As PostgreSQL does, it refuses a transaction
 * that has read something stale, and every batch of a node that has lost its lease.
 */
public final class LiveNodeStore extends NodeStore {
  private static final double LOST_WAKE_UP_CHANCE = 0.05;

  private boolean fencedBatch;

  public LiveNodeStore(
      Disk disk,
      Platform platform,
      Timeline timeline,
      Dice dice,
      Faults faults,
      long leaseNanos,
      Runnable crash,
      Consumer<StoreTransaction> onDurable) {
    super(
        disk,
        timeline,
        dice,
        faults,
        crash,
        onDurable,
        (store, node) -> new LeasedCluster(store, node, leaseNanos, platform));
  }

  @Override
  public LeasedCluster cluster() {
    return (LeasedCluster) super.cluster();
  }

  @Override
  Refusals refuse(List<? extends StoreTransaction> batch) {
    if (cluster().hasLostLease()) {
      fencedBatch = true;
      throw LeasedCluster.leaseLost();
    }
    return super.refuse(batch).andStale(batch, disk);
  }

  @Override
  public List<Key> staleAmong(List<Version> versions) {
    return ask(() -> versions.stream().filter(disk::isStale).map(Version::key).toList());
  }

  /** Whether this node has sent a batch after it lost its lease. */
  public boolean hasFencedBatch() {
    return fencedBatch;
  }

  @Override
  public void onLogGrowth(Signal signal) {
    super.onLogGrowth(
        () -> {
          if (!dice.chance(LOST_WAKE_UP_CHANCE)) {
            signal.wake();
          }
        });
  }
}
