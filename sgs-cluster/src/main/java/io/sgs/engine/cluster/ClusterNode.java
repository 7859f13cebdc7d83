package io.sgs.engine.cluster;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.boot.Assembly;
import io.sgs.engine.boot.Ports;
import io.sgs.engine.boot.Role;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.session.Checkpoint;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.protocol.SessionGateway;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** An engine's part in a cluster, from joining it to leaving. */
final class ClusterNode implements Role, Cluster.Listener {
  private static final Logger log = QueuedLogger.of(ClusterNode.class);

  /** The lease is renewed at least once a second while the database answers. */
  private static final long SILENCE_NANOS = Duration.ofSeconds(2).toNanos();

  private final SharedStore store;
  private final Cluster cluster;
  private final Assembly engine;
  private final Moves moves;
  private final Failover failover;
  private final MovingGateway gateway;
  private final Consumer<Throwable> onFatal;
  private volatile @Nullable Routing routing; // It is made if the engine gets ports.
  private volatile long renewedNanos;

  private long batchesAtLastCheck; // The stall detector's thread owns this.

  ClusterNode(SharedStore store, Assembly engine, Consumer<Throwable> onFatal) {
    this.store = store;
    this.cluster = store.cluster();
    this.engine = engine;
    this.moves = new Moves(store, engine);
    this.failover = new Failover(store, moves, this::reloadWork);
    this.gateway = new MovingGateway(engine.sessions, moves);
    this.onFatal = onFatal;
    this.renewedNanos = engine.platform.nanoTime();

    cluster.listen(this);
  }

  private void reloadWork() {
    engine.timers.reload();
    engine.jobs.reload();
  }

  @Override
  public void listensOn(List<Ports.Port> ports) {
    NodeAddress address = ClientAddress.of(engine.config, ports);
    routing =
        new Routing(
            store, address, gateway, engine.sessions, (ClusterPeers) engine.peers, engine.platform);
  }

  /** A node's number is new at each boot, and so is its log. */
  @Override
  public Checkpoint recover() {
    return Checkpoint.NONE;
  }

  /** Lets the next node start, and begins to take over what nodes that have gone have left. */
  @Override
  public void takeOver(Steps steps) {
    log.info(
        "This is node {} of the cluster, with the labels {}.",
        store.node(),
        engine.config.get(Settings.CLUSTER_LABELS));
    moves.start(engine.platform);
    cluster.setState(Cluster.State.SERVING);
    failover.start(engine.platform);
  }

  @Override
  public boolean hasTakenOver() {
    return failover.isIdle();
  }

  @Override
  public void stop() {
    failover.stop();
  }

  @Override
  public long trim(long trimmed, long floor) {
    // A session that the checkpoint has forgotten had its LogRetention stored before.
    long through = Math.min(floor, LogRetention.floorOf(store, store.node()).orElse(floor));
    store.trimLog(through);
    return through;
  }

  @Override
  public SessionGateway gateway() {
    return gateway;
  }

  @Override
  public SessionGateway gatewayOf(String acceptor) {
    return routing().gatewayOf(acceptor);
  }

  @Override
  public boolean isPeerOrigin(String origin) {
    return routing().isNodeOrigin(origin);
  }

  @Override
  public String drain(Duration time) {
    routing().drain(time);
    return "Draining this node: logins and resumable sessions go to the others, and it stops once it is empty, or in %s s."
        .formatted(time.toSeconds());
  }

  @Override
  public void reopen() {
    routing().reopen();
  }

  private Routing routing() {
    return requireNonNull(routing);
  }

  /** Every call to the database has a time limit, so a wait for one is never a hang of ours. */
  @Override
  public boolean isWaitingForStore() {
    // A busy node nearly always has some batch on its way, and that is no wait.
    long batches = engine.writer.counts().batches();
    boolean sameBatch = batches == batchesAtLastCheck;
    batchesAtLastCheck = batches;
    return (sameBatch && ((SpeculativeWriter) engine.writer).awaitsAnswer())
        || engine.platform.nanoTime() - renewedNanos > SILENCE_NANOS;
  }

  @Override
  public Integer nodeId() {
    return store.node();
  }

  @Override
  public List<Row> nodes() {
    return cluster.members().stream().map(this::rowOf).toList();
  }

  private Row rowOf(Cluster.Member node) {
    return new Row(
        node.id(),
        node.id() == store.node(),
        node.state().name().toLowerCase(Locale.ROOT),
        node.address().host(),
        new TreeMap<>(node.address().ports())
            .entrySet().stream().map(port -> new Port(port.getKey(), port.getValue())).toList(),
        new TreeMap<>(NodeAddress.of(node).advertised())
            .entrySet().stream()
                .map(url -> new Url(url.getKey(), url.getValue().toString()))
                .toList(),
        node.sessions(),
        Math.max(0, engine.platform.wallMillis() - node.startedMillis()) / 1000);
  }

  @Override
  public void renewed() {
    renewedNanos = engine.platform.nanoTime();
    if (engine.platform.keepsRealTime()) {
      cluster.applicationMillis().ifPresent(engine.applicationClock::follow);
    }
    failover.wake();
  }

  @Override
  public void leaseLost(StoreFailedException cause) {
    onFatal.accept(cause);
  }
}
