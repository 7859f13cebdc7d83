package io.sgs.simulation.store;

import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.simulation.seed.Fault;
import io.sgs.simulation.time.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * A cluster as its only live node sees it. All the nodes before that one have gone, though the last
 * may seem to serve until its lease runs out.
 */
final class SuccessorCluster implements Cluster {
  private static final Address NOWHERE = new Address(null, Map.of());

  private final FaultyStore store;
  private final Nodes nodes;
  private final int node;
  private final Signal renewer;
  private final List<Listener> listeners = new ArrayList<>();
  private final long predecessorGoneNanos;
  private State state = State.STARTING;
  private List<Member> members;

  SuccessorCluster(FaultyStore store, Nodes nodes, int node, Platform platform) {
    this.store = store;
    this.nodes = nodes;
    this.node = node;
    this.predecessorGoneNanos =
        store.faults.strikes(Fault.UNEXPIRED_LEASE)
            ? store.timeline.nanoTime() + store.dice.spread(Timeline.MILLISECOND, lease().toNanos())
            : 0;
    this.members = readMembers();
    this.renewer = platform.startStage("lease", this::renew);
  }

  private long renew() {
    members = readMembers();
    listeners.forEach(Listener::renewed);
    return Timeline.SECOND;
  }

  private List<Member> readMembers() {
    return nodes.logs.keySet().stream()
        .map(id -> new Member(id, stateOf(id), NOWHERE, 0, 0, Map.of()))
        .toList();
  }

  private State stateOf(int id) {
    if (id == node) {
      return state;
    }
    return id == node - 1 && store.timeline.nanoTime() < predecessorGoneNanos
        ? State.SERVING
        : State.GONE;
  }

  @Override
  public List<Member> members() {
    return members;
  }

  @Override
  public int lastNode() {
    return node;
  }

  @Override
  public void publish(Supplier<Map<String, String>> attributes) {}

  /** The only node has no other's clock to follow. */
  @Override
  public OptionalLong applicationMillis() {
    return OptionalLong.empty();
  }

  @Override
  public Duration lease() {
    return Duration.ofSeconds(5);
  }

  @Override
  public void listen(Listener listener) {
    listeners.add(listener);
  }

  @Override
  public void describe(Address address, IntSupplier sessions) {}

  @Override
  public void setState(State state) {
    this.state = state;
    members = readMembers();
    renewer.wake();
  }

  @Override
  public boolean adoptWork(int gone) {
    boolean adopted = store.ask(() -> nodes.handOver(gone, node, store.dice.between(1, 10)));
    store.mayLoseAnswer();
    return adopted;
  }

  @Override
  public void remove(int gone) {
    store.answerOrThrow();
    store.disk.removeNode(gone);
  }
}
