package io.sgs.engine.cluster;

import io.sgs.engine.cluster.Cluster.Member;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The other nodes that serve, as clients may be told of them. Thread-safe. */
record NodeDirectory(Cluster cluster, int ownId, NodeAddress ownAddress) {
  /** A client tries them one after another, and must be through within the grace period. */
  static final int MAX_NAMED = 4;

  private record Candidate(InetSocketAddress address, int sessions) {}

  private record Draw(InetSocketAddress address, double lot) {}

  List<Member> serving() {
    return cluster.members().stream()
        .filter(node -> node.id() != ownId && node.state() == Cluster.State.SERVING)
        .toList();
  }

  /** Whether clients can be sent to some port of a node. */
  static boolean isReachable(Member node) {
    return !NodeAddress.of(node).isEmpty();
  }

  /** False if such a client of this port is taken to have come through a balancer. */
  boolean isDirect(String acceptor, boolean takesPaths) {
    return ownAddress.forClient(acceptor, takesPaths) != null;
  }

  /** Returns null if such a client can be sent to that node, or else the cause and the fix. */
  @Nullable String whyNotTo(Member node, String acceptor, boolean takesPaths) {
    var address = NodeAddress.of(node);
    if (address.forClient(acceptor, true) == null) {
      return "Node %d has no address for the acceptor %s, which this client came in by. Set sgs.cluster.advertise or sgs.cluster.host there."
          .formatted(node.id(), acceptor);
    }
    // A browser that came in by this node's path would try that path first at the other's address.
    if (!takesPaths && (address.needsPath(acceptor) || ownAddress.needsPath(acceptor))) {
      return "This client cannot follow a path, and sgs.cluster.advertise gives one to node %d. Use a client newer than 0.1.0, and in Java a WebSocket; or advertise ports."
          .formatted(address.needsPath(acceptor) ? node.id() : ownId);
    }
    return null;
  }

  /**
   * Draws a few nodes for one client. A node's chance to come first is its share of this node's
   * sessions if all were to end up level. Counts are seconds old, so always naming the emptiest
   * would swamp it.
   */
  List<InetSocketAddress> draw(
      String acceptor, boolean takesPaths, int ownSessions, RandomGenerator random) {
    if (!isDirect(acceptor, takesPaths)) {
      return List.of();
    }
    var nodes = new ArrayList<Candidate>();
    for (Member node : serving()) {
      InetSocketAddress address = NodeAddress.of(node).forClient(acceptor, takesPaths);
      if (address != null) {
        nodes.add(new Candidate(address, node.sessions()));
      }
    }
    double level =
        (ownSessions + nodes.stream().mapToDouble(Candidate::sessions).sum()) / nodes.size();
    var draws = new ArrayList<Draw>();
    for (Candidate node : nodes) {
      double weight = Math.max(1, level - node.sessions());
      draws.add(new Draw(node.address(), random.nextExponential() / weight));
    }
    return draws.stream()
        .sorted(Comparator.comparingDouble(Draw::lot))
        .limit(MAX_NAMED)
        .map(Draw::address)
        .toList();
  }
}
