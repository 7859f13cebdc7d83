package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.SubmitGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;

/**
 * Moves its player to a random place on the board with each request. That is the costliest kind of
 * submit, since nearly every one changes the counts at the root of the board's tree.
 */
final class SubmitClient extends EchoClient {
  SubmitClient(Lane lane, int number) {
    super(lane, number);
  }

  @Override
  int argumentBytes() {
    return 1 + Integer.BYTES;
  }

  @Override
  void writeArguments(ByteBuf out, int sequence) {
    out.writeByte(SubmitGame.SUBMIT).writeInt(gain(sequence));
  }

  @Override
  void checkResult(ByteBuf in, int at, int sequence) {
    lane.count(Count.GOLD, gain(sequence));
    lane.count(Count.LEDGER, gain(sequence) * Transfer.weight(number()));
  }

  private int gain(int sequence) {
    return pointsAfter(sequence) - pointsAfter(sequence - 1);
  }

  private int pointsAfter(int sequence) {
    return sequence < 0
        ? SubmitGame.firstPoints(number())
        : Math.floorMod(Stamp.scatter(((long) number() << 32) + sequence), SubmitGame.SPREAD);
  }
}
