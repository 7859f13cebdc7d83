package io.sgs.engine.cluster;

import io.sgs.engine.store.StoreFailedException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that share a store, as one of them knows them. A node keeps its place by renewing a
 * lease. Once it has lost that it can commit nothing, and what it owned waits for the others.
 */
public interface Cluster {
  enum State {
    STARTING,
    SERVING,
    DRAINING,
    /** It has left, or lost its lease. */
    GONE
  }

  /** Where clients reach a node: the port of each acceptor, by name. No host means no redirects. */
  record Address(@Nullable String host, Map<String, Integer> ports) {}

  /** A node of release 0.1.0 has no {@code attributes}. */
  record Member(
      int id,
      State state,
      Address address,
      int sessions,
      long startedMillis,
      Map<String, String> attributes) {}

  /** What a node has to do as the cluster changes. Called on a thread that must not be held up. */
  interface Listener {
    /** The lease is renewed, and {@link #members} is up to date. */
    void renewed();

    void leaseLost(StoreFailedException cause);
  }

  /** All nodes, this one included, by rising id, as of the last renewal. It does not block. */
  List<Member> members();

  /** The highest number that any node had been given at the last renewal. It does not block. */
  int lastNode();

  /** Whether a node has gone, and all that it left has been taken over. It does not block. */
  default boolean isRemoved(int node) {
    // The number is read first, since a later one could count a node that the members lack.
    return node <= lastNode() && members().stream().noneMatch(member -> member.id() == node);
  }

  /** The application time that all nodes follow, if it was learnt just now. It does not block. */
  OptionalLong applicationMillis();

  /** How long a node that has died passes for alive. */
  Duration lease();

  /** Adds to the listeners. */
  void listen(Listener listener);

  /** Sets what the others are told of this node. */
  void describe(Address address, IntSupplier sessions);

  /** Adds to this node's {@link Member#attributes}. The supplier is asked at each renewal. */
  void publish(Supplier<Map<String, String>> attributes);

  /** Tells the others. The first call lets the next node start. */
  void setState(State state);

  /** Takes over some of the tasks and jobs of a node that has gone. False if none was left. */
  boolean adoptWork(int node);

  /** Forgets a node that has gone, and its log, unless it still owns something. */
  void remove(int node);
}
