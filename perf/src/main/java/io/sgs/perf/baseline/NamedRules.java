package io.sgs.perf.baseline;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Games that find players by name, and let a new login replace an old one. */
public abstract class NamedRules implements Rules {
  protected final Map<String, Peer> players = new ConcurrentHashMap<>();

  @Override
  public void loggedIn(Peer peer) {
    Peer replaced = players.put(peer.name(), peer);
    if (replaced != null) {
      replaced.close();
    }
  }

  @Override
  public void disconnected(Peer peer) {
    players.remove(peer.name(), peer);
  }
}
