package io.sgs.simulation.check;

import io.sgs.simulation.history.Entry;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Every connection so far. */
final class Peers {
  private final Map<Integer, Peer> byConnection = new TreeMap<>();

  Peer add(Entry.Opened opened) {
    var peer = new Peer(opened.connection(), opened.player());
    byConnection.put(peer.connection, peer);
    return peer;
  }

  Peer get(int connection) {
    Peer peer = byConnection.get(connection);
    if (peer == null) {
      throw new Breach("Connection %d was never opened.", connection);
    }
    return peer;
  }

  Peer connected(int connection) {
    Peer peer = get(connection);
    Breach.unless(peer.isConnected(), "The game used %s, whose session is %s.", peer, peer.session);
    return peer;
  }

  /** In the order opened. */
  List<Peer> where(Predicate<Peer> test) {
    return byConnection.values().stream().filter(test).toList();
  }
}
