package io.sgs.perf.baseline;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.RpcGame;
import io.sgs.perf.wire.Frames;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** The games that a baseline can play. */
public enum BaselineGame {
  ECHO,
  /** Echo, where a second login under a name closes the first. */
  CHURN,
  RPC,
  FANOUT,
  RELAY,
  PING,
  ARENA,
  ROOMS,
  REQUEST;

  Peer.World newWorld() {
    Rules rules =
        switch (this) {
          case ECHO -> (peer, in, at, length) -> peer.send(Frames.MESSAGE, in, at, length);
          case CHURN -> new NamedRules.Churn();
          case RPC -> BaselineGame::answerWithLetters;
          case FANOUT -> new FanoutRules();
          case RELAY -> new NamedRules.Relay();
          case PING -> new PingRules();
          case ARENA -> new ArenaRules();
          case ROOMS -> new RoomPacketRules();
          case REQUEST -> new RequestRules();
        };
    return new Peer.World(rules, new AtomicInteger());
  }

  private static void answerWithLetters(Peer peer, ByteBuf in, int at, int length) {
    synchronized (peer) {
      var out = Frames.begin(peer.output(), Frames.MESSAGE, RpcGame.LETTERS + length);
      for (int i = 0; i < RpcGame.LETTERS; i++) {
        out.writeByte('A' + ThreadLocalRandom.current().nextInt(26));
      }
      out.writeBytes(in, at, length);
    }
  }
}
