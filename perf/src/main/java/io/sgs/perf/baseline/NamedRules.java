package io.sgs.perf.baseline;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.wire.Frames;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Games that find players by name, and let a new login replace an old one. */
abstract class NamedRules implements Rules {
  final Map<String, Peer> players = new ConcurrentHashMap<>();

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

  static final class Churn extends NamedRules {
    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      peer.send(Frames.MESSAGE, in, at, length);
    }
  }

  static final class Relay extends NamedRules {
    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      Peer receiver = players.get("player-" + in.getInt(at));
      if (receiver != null) {
        receiver.send(Frames.MESSAGE, in, at + 4, length - 4);
      }
    }
  }
}
