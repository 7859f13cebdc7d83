package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.sgs.app.AppListener;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.game.RpcGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.script.RawClient;
import io.sgs.perf.wire.Frames;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Requests at a steady pace, whose replies take a little work and no write. */
final class RpcScenario implements Scenario {

  @Override
  public About about() {
    return new About(
        "rpc",
        "paced requests, each answered with 16 capitals",
        "replies",
        new Defaults(2000, 5, 15, 10));
  }

  @Override
  public Set<String> flags() {
    return Set.of("--reloads");
  }

  @Override
  public Class<? extends AppListener> game(Load load) {
    return RpcGame.class;
  }

  @Override
  public Class<? extends Rules> rules() {
    return RpcRules.class;
  }

  @Override
  public Class<? extends Client> client(Load load) {
    return RpcClient.class;
  }

  /** Expects capital letters in each reply. */
  static final class RpcClient extends RawClient {
    RpcClient(Lane lane, int number) {
      super(lane, number, 0, RpcGame.LETTERS);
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
