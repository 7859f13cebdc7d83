package io.sgs.engine.boot;

import static io.sgs.engine.store.Cluster.State.DRAINING;
import static io.sgs.engine.store.Cluster.State.SERVING;

import io.sgs.engine.cluster.Succession;
import io.sgs.engine.commit.ApplicationClock;
import io.sgs.engine.resume.Moves;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.store.Cluster;
import io.sgs.engine.store.SharedStore;
import io.sgs.engine.store.StoreFailedException;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** An engine's part in a cluster, from joining it to leaving. */
final class Membership implements Takeover, Cluster.Listener {
  private final Cluster cluster;
  private final Moves moves;
  private final Succession succession;
  private final ApplicationClock clock;
  private final Platform platform;
  private final Consumer<Throwable> onFatal;

  Membership(
      SharedStore store,
      Moves moves,
      Runnable onWorkAdopted,
      ApplicationClock clock,
      Platform platform,
      Consumer<Throwable> onFatal) {
    this.cluster = store.cluster();
    this.moves = moves;
    this.succession = new Succession(store, moves, onWorkAdopted);
    this.clock = clock;
    this.platform = platform;
    this.onFatal = onFatal;
    cluster.listen(this);
  }

  /**
   * A migration takes itself to be alone in the world. A node that was killed just now counts until
   * its lease runs out, so this waits for that.
   */
  static void awaitSolitude(SharedStore store, Platform platform, int migration) {
    Cluster cluster = store.cluster();
    Supplier<List<Integer>> others =
        () ->
            cluster.members().stream()
                .filter(node -> EnumSet.of(SERVING, DRAINING).contains(node.state()))
                .map(Cluster.Member::id)
                .toList();
    if (!platform.await(() -> others.get().isEmpty(), cluster.lease().multipliedBy(2))) {
      throw new BootException(
          "This build has migration %d to run, and nodes %s are serving an older one. Stop them all, and start this one again."
              .formatted(migration, others.get()));
    }
  }

  /** Lets the next node start, and begins to take over what nodes that have gone have left. */
  @Override
  public void begin(Steps steps) {
    moves.start(platform);
    cluster.setState(SERVING);
    succession.start(platform);
  }

  @Override
  public boolean isComplete() {
    return succession.isIdle();
  }

  @Override
  public void stop() {
    succession.stop();
  }

  @Override
  public void renewed() {
    if (platform.keepsRealTime()) {
      cluster.applicationMillis().ifPresent(clock::follow);
    }
    succession.wake();
  }

  @Override
  public void leaseLost(StoreFailedException cause) {
    onFatal.accept(cause);
  }
}
