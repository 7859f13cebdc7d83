package io.sgs.engine.cluster;

import io.sgs.engine.boot.Assembly;
import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.BuildRegistration;
import io.sgs.engine.boot.Peers;
import io.sgs.engine.boot.Role;
import io.sgs.engine.boot.Topology;
import io.sgs.engine.commit.BatchWriter;
import io.sgs.engine.commit.CommitLog;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.session.Dispatcher;
import io.sgs.engine.session.Ownership;
import io.sgs.engine.session.Router;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** The parts of an engine that is a node of a cluster. */
final class ClusterTopology extends Topology {
  private final SharedStore store;

  ClusterTopology(SharedStore store) {
    super(store);
    this.store = store;
  }

  /**
   * A migration takes itself to be alone in the world. A node that was killed just now counts until
   * its lease runs out, so this waits for that.
   */
  @Override
  protected void prepareForMigration(int migration, Platform platform) {
    if (!platform.await(() -> othersServing().isEmpty(), store.cluster().lease().multipliedBy(2))) {
      throw new BootException(
          "This build has migration %d to run, and nodes %s are serving an older one. Stop them all, and start this one again."
              .formatted(migration, othersServing()));
    }
  }

  private List<Integer> othersServing() {
    return store.cluster().members().stream()
        .filter(
            node -> node.state() == Cluster.State.SERVING || node.state() == Cluster.State.DRAINING)
        .map(Cluster.Member::id)
        .toList();
  }

  @Override
  protected long newIncarnation() {
    return store.node();
  }

  @Override
  protected CommitLog commitLog(CommitLog.Parts parts, Signal writer, Platform platform) {
    return new SpeculativeCommitLog(
        parts, writer, new StoreReader(store, parts.versions(), platform));
  }

  @Override
  protected BuildRegistration firstBuild() {
    return new ClusterBuild(store, store.firstBuild());
  }

  @Override
  protected Router router(Dispatcher dispatcher) {
    return new ClusterRouter(dispatcher, store);
  }

  @Override
  protected Ownership ownership(Assembly engine) {
    return new SharedRoster(
        store,
        (ClusterRouter) engine.router,
        engine.scheduler.alarms(),
        engine.config.get(Settings.LOGIN_REPLACES));
  }

  @Override
  protected Peers peers(Assembly engine) {
    return new ClusterPeers(store, (ClusterRouter) engine.router, engine::registration);
  }

  @Override
  protected RetryPolicy retryPolicy(Assembly engine, Duration timeLimit, GameFailures failures) {
    Claims claims = ((SpeculativeCommitLog) engine.commitLog).claims();
    return new SpeculativeRetryPolicy(
        timeLimit, failures, engine.platform, engine.notifications, claims);
  }

  @Override
  protected BatchWriter writer(Assembly engine, BatchWriter.Parts parts) {
    var remoteLog =
        new RemoteLogReader(
            store,
            engine.platform,
            (output, position) -> {
              ((ClusterPeers) engine.peers).received(output);
              engine.dispatcher.dispatchLogged(output, position);
            },
            () -> !engine.backlog.isFull() || engine.outboxes.areDrained(),
            engine.writerSignal);
    return new SpeculativeWriter((SpeculativeCommitLog) engine.commitLog, parts, store, remoteLog);
  }

  @Override
  protected Role role(Assembly engine, Consumer<Throwable> onFatal) {
    return new ClusterNode(store, engine, onFatal);
  }
}
