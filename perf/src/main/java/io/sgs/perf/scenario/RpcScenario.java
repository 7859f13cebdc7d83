package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.game.RpcGame;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.script.RawClient;
import io.sgs.perf.wire.Frames;
import java.util.concurrent.ThreadLocalRandom;

/** Requests at a steady pace, whose replies take a little work and no write. */
@Traits(
    name = "rpc",
    description = "paced requests, each answered with 16 capitals",
    clients = 2000,
    rate = 5,
    warmUpSeconds = 15,
    seconds = 10,
    flags = "--reloads",
    game = RpcGame.class,
    client = RpcScenario.RpcClient.class,
    rules = RpcScenario.RpcRules.class)
final class RpcScenario implements Scenario {
  /** Expects capital letters in each reply. */
  static final class RpcClient extends RawClient {
    RpcClient(Shard shard, int number) {
      super(shard, number, 0, RpcGame.LETTERS);
    }

    @Override
    protected void checkResult(ByteBuf in, int at, int sequence) {
      for (int i = 0; i < RpcGame.LETTERS; i++) {
        byte letter = in.getByte(at + i);
        if (letter < 'A' || letter > 'Z') {
          fault("got a reply that is not all capital letters");
          return;
        }
      }
    }
  }

  static final class RpcRules implements Rules {
    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      synchronized (peer) {
        var out = Frames.begin(peer.output(), Frames.MESSAGE, RpcGame.LETTERS + length);
        for (int i = 0; i < RpcGame.LETTERS; i++) {
          out.writeByte('A' + ThreadLocalRandom.current().nextInt(26));
        }
        out.writeBytes(in, at, length);
      }
    }
  }
}
