package io.sgs.simulation.store;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * A cluster as one of several live nodes sees it, which is as of its last renewal. It keeps the
 * rules of the leases on PostgreSQL.
 */
public final class LeasedCluster implements Cluster {
  /** A node's row in the store. */
  static final class Lease {
    State state = State.STARTING;
    Address address = new Address(null, Map.of());
    Map<String, String> attributes = Map.of();
    long expiresNanos;
  }

  private final FaultyStore store;
  private final Nodes nodes;
  private final int node;
  private final long leaseNanos;
  private final Lease own = new Lease();
  private final Signal renewer;
  private final List<Listener> listeners = new ArrayList<>();
  private final List<Supplier<Map<String, String>>> publishers = new ArrayList<>();

  private State state = State.STARTING;
  private Address address = own.address;
  private List<Member> members = List.of();
  private int lastNode;
  private long renewedNanos;
  private long steadySinceNanos;
  private long silentUntilNanos;

  LeasedCluster(FaultyStore store, int node, long leaseNanos, Platform platform) {
    this.store = store;
    this.nodes = store.disk.nodes();
    this.node = node;
    this.leaseNanos = leaseNanos;
    this.steadySinceNanos = store.timeline.nanoTime();
    nodes.leases.put(node, own);
    exchange();
    this.renewer = platform.startStage("lease", this::renewOnTime);
  }

  static StoreFailedException leaseLost() {
    return new StoreFailedException("The simulated node has lost its lease.");
  }

  private long renewOnTime() {
    try {
      renew();
      store.timeline.interleave();
      endExpired();
      listeners.forEach(Listener::renewed);
    } catch (StoreUnavailableException away) {
      steadySinceNanos = store.timeline.nanoTime();
    } catch (StoreFailedException lost) {
      listeners.forEach(listener -> listener.leaseLost(lost));
    }
    return leaseNanos / 5;
  }

  private void renew() {
    if (store.timeline.nanoTime() < silentUntilNanos) {
      throw new StoreUnavailableException("The simulated lease's connection is silent.");
    }
    store.answerOrThrow();
    if (hasLostLease()) {
      throw leaseLost();
    }
    exchange();
  }

  /** Writes this node's row, and reads them all. */
  private void exchange() {
    var attributes = new TreeMap<String, String>();
    publishers.forEach(publisher -> attributes.putAll(publisher.get()));
    if (hasLostLease()) {
      return; // Others ran while a publisher read the clock.
    }
    long nowNanos = store.timeline.nanoTime();
    own.state = state;
    own.address = address;
    own.attributes = attributes;
    own.expiresNanos = nowNanos + leaseNanos;
    steadySinceNanos = nowNanos - renewedNanos > leaseNanos / 2 ? nowNanos : steadySinceNanos;
    renewedNanos = nowNanos;
    lastNode = nodes.lastId();
    members = nodes.logs.keySet().stream().map(this::memberOf).toList();
  }

  private Member memberOf(int id) {
    Lease lease = requireNonNull(nodes.leases.get(id));
    return new Member(id, lease.state, lease.address, 0, 0, lease.attributes);
  }

  /** A node that has been away itself first gives the others a whole lease to renew theirs. */
  private void endExpired() {
    long nowNanos = store.timeline.nanoTime();
    if (nowNanos - steadySinceNanos < leaseNanos || hasLostLease()) {
      return;
    }
    for (Lease other : nodes.leases.values()) {
      if (other != own && other.state != State.GONE && other.expiresNanos < nowNanos) {
        other.state = State.GONE;
        exchange();
      }
    }
  }

  /** This is the store's truth, which the node may not know yet. */
  public boolean hasLostLease() {
    return own.state == State.GONE;
  }

  /** Fails this node's renewals for a while, though all else that it does goes on. */
  public void silence(long nanos) {
    silentUntilNanos = store.timeline.nanoTime() + nanos;
  }

  /** Gives the lease up, so that the others need not wait for it. */
  public void leave() {
    own.state = State.GONE;
  }

  @Override
  public List<Member> members() {
    return members;
  }

  @Override
  public int lastNode() {
    return lastNode;
  }

  @Override
  public OptionalLong applicationMillis() {
    return OptionalLong.empty();
  }

  @Override
  public Duration lease() {
    return Duration.ofNanos(leaseNanos);
  }

  @Override
  public void listen(Listener listener) {
    listeners.add(listener);
  }

  @Override
  public void describe(Address address, IntSupplier sessions) {
    this.address = address;
  }

  @Override
  public void publish(Supplier<Map<String, String>> attributes) {
    publishers.add(attributes);
  }

  @Override
  public void setState(State state) {
    this.state = state;
    try {
      renew();
    } catch (StoreUnavailableException away) {
      steadySinceNanos = store.timeline.nanoTime(); // The next renewal tells the others.
    }
    renewer.wake();
  }

  @Override
  public boolean adoptWork(int gone) {
    return store.ask(() -> !hasLostLease() && nodes.handOver(gone, node, Integer.MAX_VALUE));
  }

  @Override
  public void remove(int gone) {
    store.answerOrThrow();
    store.disk.removeNode(gone);
  }
}
