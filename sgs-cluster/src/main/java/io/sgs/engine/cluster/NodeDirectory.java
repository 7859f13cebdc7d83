package io.sgs.engine.cluster;

import io.sgs.engine.cluster.Cluster.Member;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;

/** The other nodes that serve, as clients may be told of them. Thread-safe. */
record NodeDirectory(Cluster cluster, int ownId, Cluster.Address ownAddress) {
  /** A client tries them one after another, and must be through within the grace period. */
  static final int MAX_NAMED = 4;

  private record Draw(InetSocketAddress address, double lot) {}

  List<Member> serving() {
    return cluster.members().stream()
        .filter(node -> node.id() != ownId && node.state() == Cluster.State.SERVING)
        .toList();
  }

  /** Whether clients can be sent to some port of a node. */
  static boolean isReachable(Member node) {
    return node.address().host() != null && !node.address().ports().isEmpty();
  }

  /** False if the clients of this port come through a balancer or a proxy. */
  boolean isDirect(String acceptor) {
    return ownAddress.host() != null && ownAddress.ports().containsKey(acceptor);
  }

  /**
   * Draws a few nodes for one client. A node's chance to come first is its share of this node's
   * sessions if all were to end up level. Counts are seconds old, so always naming the emptiest
   * would swamp it.
   */
  List<InetSocketAddress> draw(String acceptor, int ownSessions, RandomGenerator random) {
    if (!isDirect(acceptor)) {
      return List.of();
    }
    List<Member> nodes =
        serving().stream()
            .filter(node -> node.address().host() != null)
            .filter(node -> node.address().ports().containsKey(acceptor))
            .toList();
    double level =
        (ownSessions + nodes.stream().mapToDouble(Member::sessions).sum()) / nodes.size();
    var draws = new ArrayList<Draw>();
    for (Member node : nodes) {
      var address =
          InetSocketAddress.createUnresolved(
              node.address().host(), node.address().ports().getOrDefault(acceptor, 0));
      double weight = Math.max(1, level - node.sessions());
      draws.add(new Draw(address, random.nextExponential() / weight));
    }
    return draws.stream()
        .sorted(Comparator.comparingDouble(Draw::lot))
        .limit(MAX_NAMED)
        .map(Draw::address)
        .toList();
  }
}
