package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.RpcGame;
import io.sgs.perf.generator.Lane;

/** Expects capital letters in each reply. */
final class RpcClient extends EchoClient {
  RpcClient(Lane lane, int number) {
    super(lane, number);
  }

  @Override
  int resultBytes() {
    return RpcGame.LETTERS;
  }

  @Override
  void checkResult(ByteBuf in, int at, int sequence) {
    for (int i = 0; i < RpcGame.LETTERS; i++) {
      byte letter = in.getByte(at + i);
      if (letter < 'A' || letter > 'Z') {
        fault("got a reply that is not all capital letters");
        return;
      }
    }
  }
}
