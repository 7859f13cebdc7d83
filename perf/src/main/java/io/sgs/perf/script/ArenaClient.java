package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.game.ArenaGame;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.wire.Frames;

/** Takes a seat in a match, steers at the tick rate, and checks its inputs against the state. */
final class ArenaClient extends TickedClient {
  private int inputsSent;
  private int inputsSeen;

  ArenaClient(Lane lane, int number) {
    super(lane, number);
  }

  private int seat() {
    return number() % ArenaGame.SEATS;
  }

  @Override
  protected void accepted() {
    send(Frames.MESSAGE, 10)
        .writeByte(ArenaGame.JOIN)
        .writeInt(number() / ArenaGame.SEATS)
        .writeByte(seat())
        .writeInt(periodMillis());
  }

  @Override
  protected void joined(long channelId, String channel) {}

  @Override
  protected void start() {
    lane.pace(this, periodMillis() * 1_000_000L, dueNanos -> steer());
  }

  private void steer() {
    send(Frames.MESSAGE, 7)
        .writeByte(ArenaGame.STEER)
        .writeInt(inputsSent++)
        .writeByte(lane.random().nextInt(-1, 2))
        .writeByte(lane.random().nextInt(-1, 2));
    lane.count(Count.OWED, 1);
  }

  @Override
  protected void channelMessage(long channelId, ByteBuf in, int at, int length) {
    if (length == Long.BYTES) {
      scheduled(in.getLong(at));
    } else if (length == ArenaGame.STATE_BYTES) {
      ticked(in.getInt(at));
      checkInputs(in.getInt(at + Integer.BYTES + seat() * ArenaGame.FIGHTER_BYTES));
    } else {
      fault(EchoClient.DAMAGED);
    }
  }

  private void checkInputs(int applied) {
    if (applied < inputsSeen || applied > inputsSent) {
      fault("had an input lost, duplicated or applied out of order");
      return;
    }
    lane.count(Count.SETTLED, applied - inputsSeen);
    inputsSeen = applied;
  }
}
