package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.sgs.app.AppListener;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.game.EchoGame;
import io.sgs.perf.game.TypedGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.script.AsciiBuilder;
import io.sgs.perf.script.RawClient;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.script.TypedClient;
import io.sgs.perf.server.Colyseus;
import io.sgs.perf.wire.Frames;

/** The cost of a request and its reply, with nothing stored. */
@Traits(
    name = "echo",
    description = "requests as fast as possible, with no write",
    flags = {"--typed", "--reloads"},
    colyseusGame = Colyseus.Game.ECHO)
final class EchoScenario implements Scenario {
  @Override
  public Class<? extends AppListener> game(Load load) {
    return load.isTyped() ? TypedGame.class : EchoGame.class;
  }

  @Override
  public Class<? extends Client> client(Load load) {
    return load.isTyped() ? TypedEcho.class : RawClient.class;
  }

  /** Its text is as long as a raw payload, and depends on the client and the request. */
  static final class TypedEcho extends TypedClient {
    TypedEcho(Shard shard, int number) {
      super(shard, number, "Echo");
    }

    @Override
    protected void writeBody(AsciiBuilder json, int id) {
      long bits = Stamp.scatter((long) number() << 32 ^ id);
      json.append("{\"text\":\"");
      for (int i = 0; i < shard.shape().messageBytes(); i++) {
        json.append((char) ('a' + ((bits >>> (4 * i)) & 15)));
      }
      json.append("\"}");
    }

    @Override
    protected void expectAnswer(AsciiBuilder json, int id) {
      writeBody(json, id);
    }
  }

  static final class EchoRules implements Rules {
    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      peer.send(Frames.MESSAGE, in, at, length);
    }
  }
}
