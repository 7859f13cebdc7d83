package io.sgs.engine.rooms;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.boot.Peers;
import io.sgs.engine.boot.RoomModule;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.txn.Transaction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the node for a room: the one that is least full. Thread-safe.
 *
 * <p>What another node has published is up to two lease renewals old, and a burst of new rooms
 * would all go to the one that was emptiest then. So the rooms that this node has placed since are
 * counted as well.
 */
final class Placement {
  /** A node's published load includes a room by this long after it was placed. */
  private static final long UNREPORTED_NANOS = TimeUnit.MILLISECONDS.toNanos(2500);

  /** The recent events of one kind that each add a room to one node. */
  private static final class Additions {
    private record Addition(long nanos, int roomsBefore) {}

    private final ArrayDeque<Addition> recent = new ArrayDeque<>();

    /** The rooms that the node will have once all of these have reached it, or 0 without any. */
    int expectedRooms(long nowNanos) {
      forgetOld(nowNanos);
      return recent.isEmpty() ? 0 : recent.getFirst().roomsBefore + recent.size();
    }

    void add(long nowNanos, int roomsBefore) {
      forgetOld(nowNanos);
      recent.addLast(new Addition(nowNanos, roomsBefore));
    }

    private void forgetOld(long nowNanos) {
      while (!recent.isEmpty() && nowNanos - recent.getFirst().nanos > UNREPORTED_NANOS) {
        recent.removeFirst();
      }
    }
  }

  /**
   * Nodes are compared by what attempts have chosen, which spreads concurrent ones. A node is
   * called full only by what has committed, so that an attempt which is retried cannot fill it.
   */
  private record Placed(Additions chosen, Additions committed) {}

  private record Candidate(int node, boolean reachable, Load reported, Placed placed) {}

  private record Committed(Placement placement, Candidate chosen) implements Effect {
    @Override
    public void apply() {
      synchronized (placement) {
        chosen.placed.committed.add(placement.clock.nanoTime(), chosen.reported.rooms());
      }
    }
  }

  private final Capacity capacity;
  private final Peers peers;
  private final Clock clock;
  private final BooleanSupplier leaving;
  private final int ownNode;

  @GuardedBy("this")
  private final Map<Integer, Placed> placed = new HashMap<>();

  /** {@code leaving} says whether this node is draining or stopping. */
  Placement(Capacity capacity, RoomModule.Parts parts, BooleanSupplier leaving) {
    this.leaving = leaving;
    this.capacity = capacity;
    this.peers = parts.peers();
    this.clock = parts.platform();
    this.ownNode = parts.node();
  }

  /**
   * Chooses among the nodes that have capacity and the label, and that players can reach. A lone
   * server passes for having every label, so that a game needs no other code in development.
   *
   * @param refuse makes what is thrown if there is no such node
   */
  int forNewRoom(
      Transaction txn, @Nullable String label, Function<String, RuntimeException> refuse) {
    if (peers == Peers.NONE) {
      String refusal = capacity.load().refusal("This server");
      if (refusal != null) {
        throw refuse.apply(refusal);
      }
      return ownNode;
    }
    synchronized (this) {
      List<Candidate> all = candidates();
      List<Candidate> suitable =
          preferring(all, Candidate::reachable).stream()
              .filter(node -> hasLabel(node, label))
              .toList();
      if (suitable.isEmpty()) {
        throw refuse.apply(whyNoneHas(label, all));
      }
      List<Candidate> free = suitable.stream().filter(node -> refusalOf(node) == null).toList();
      if (free.isEmpty()) {
        throw refuse.apply(
            "Every node that could take the room is full. " + refusalOf(suitable.get(0)));
      }
      // An older build may lack the room's classes.
      return choose(txn, preferring(free, node -> node.reported.build() >= peers.build()));
    }
  }

  private static String whyNoneHas(@Nullable String label, List<Candidate> nodes) {
    var labels = new TreeSet<String>();
    for (Candidate node : nodes) {
      if (hasLabel(node, label)) {
        return "Node %d has the label %s, but no address for clients. Set its sgs.cluster.host or sgs.cluster.advertise."
            .formatted(node.node, label);
      }
      labels.addAll(node.reported.labels());
    }
    return "No serving node has the label %s, and they have %s. Add it to one's sgs.cluster.labels."
        .formatted(label, labels);
  }

  /**
   * Chooses the next node of a room whose own has gone, is draining, or cannot read its messages.
   * Late ticks are better than none, so each wish gives way if no node meets it. A newer build is
   * the last wish, which spares a room a second move in the same deploy.
   */
  synchronized int forHomeless(Transaction txn, RoomRecord room, boolean needsNewerBuild) {
    Predicate<Candidate> newer = node -> node.reported.build() > room.build;
    List<Candidate> nodes = needsNewerBuild ? preferring(candidates(), newer) : candidates();
    nodes = preferring(nodes, Candidate::reachable);
    nodes = preferring(nodes, node -> refusalOf(node) == null);
    nodes = preferring(nodes, node -> node.reported.build() >= room.build);
    nodes = preferring(nodes, node -> hasLabel(node, room.label));
    return choose(txn, preferring(nodes, newer));
  }

  boolean hasNewerBuild() {
    return candidates().stream().anyMatch(node -> node.reported.build() > peers.build());
  }

  /** Whether some other node runs rooms. */
  boolean hasOtherNodes() {
    return peers.serving().stream().anyMatch(peer -> Load.of(peer.attributes()) != null);
  }

  /**
   * This node comes first, and so wins a tie. While it drains or stops, it counts only if it is
   * alone.
   */
  private synchronized List<Candidate> candidates() {
    var candidates = new ArrayList<Candidate>();
    for (Peers.Peer peer : peers.serving()) {
      Load load = Load.of(peer.attributes());
      if (load != null) {
        candidates.add(candidate(peer.node(), peer.reachable(), load));
      }
    }
    if (!leaving.getAsBoolean() || candidates.isEmpty()) {
      candidates.add(0, candidate(ownNode, true, capacity.load()));
    }
    placed.keySet().removeIf(node -> node != ownNode && !peers.isOtherLiveNode(node));
    return candidates;
  }

  private synchronized Candidate candidate(int node, boolean reachable, Load load) {
    return new Candidate(
        node,
        reachable,
        load,
        placed.computeIfAbsent(node, first -> new Placed(new Additions(), new Additions())));
  }

  private int choose(Transaction txn, List<Candidate> nodes) {
    long nowNanos = clock.nanoTime();
    // A node with few rooms has only guessed what one costs, so the best measure serves for all.
    double each =
        Collections.max(nodes, Comparator.comparingInt(node -> node.reported.rooms()))
            .reported
            .percentPerRoom();
    Candidate chosen =
        Collections.min(
            nodes,
            Comparator.comparingDouble(
                node ->
                    node.reported
                        .grownTo(node.placed.chosen.expectedRooms(nowNanos), each)
                        .fullness()));
    chosen.placed.chosen.add(nowNanos, chosen.reported.rooms());
    txn.attempt().add(new Committed(this, chosen));
    return chosen.node;
  }

  private @Nullable String refusalOf(Candidate node) {
    // This node's own count is exact.
    int rooms = node.node == ownNode ? 0 : node.placed.committed.expectedRooms(clock.nanoTime());
    return node.reported
        .grownTo(rooms, node.reported.percentPerRoom())
        .refusal("Node " + node.node);
  }

  private static boolean hasLabel(Candidate node, @Nullable String label) {
    return label == null || node.reported.labels().contains(label);
  }

  private static List<Candidate> preferring(List<Candidate> nodes, Predicate<Candidate> better) {
    return nodes.stream().anyMatch(better) ? nodes.stream().filter(better).toList() : nodes;
  }
}
