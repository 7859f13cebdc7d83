package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.ColyseusLink;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.rooms.RoomGame;
import io.sgs.perf.wire.Frames;

/**
 * Plays in a room without looking: it walks, turns and fires at random, and times each tick from
 * when it was due until its state arrives. Subclasses speak to each kind of server.
 *
 * <p>Tick {@code n} is due {@code n} periods after the room's origin, which the server gives. A
 * tick whose state never came is timed until the next one that did. A skipped tick has no number,
 * and moves the origin by a period. So a client asks for the origin again whenever a tick is a
 * period late, and counts a late tick for each period by which it has moved.
 */
public abstract class MatchClient extends Client {
  private static final long PERIOD_NANOS = RoomGame.TICK_MILLIS * 1_000_000L;

  /** A room skips only ticks that are at least this many periods overdue. */
  private static final int CATCH_UP_TICKS = 3;

  /** Questions are transactions, and must not add much to the load of a server that is late. */
  private static final long QUESTION_GAP_NANOS = 5 * PERIOD_NANOS;

  /** What a player does in one tick. */
  record Move(float dx, float dy, float aim, boolean fire) {}

  private Move move = new Move(1, 0, 0, false);
  private long originNanos;
  private long lastTick;
  private long nextQuestionNanos;
  private boolean finished;

  /** Whether it knows the origin of its current room, and so can time the ticks. */
  private boolean seated;

  MatchClient(Shard shard, int number) {
    super(shard, number);
  }

  @Override
  protected String name() {
    return RoomGame.PLAYER_PREFIX + number();
  }

  @Override
  protected void accepted() {
    Shape shape = shard.shape();
    send(Frames.MESSAGE, 13)
        .writeByte(RoomGame.JOIN)
        .writeInt(chooseRoom())
        .writeInt(Math.min(shape.channelSize(), shape.clients()))
        .writeInt(shape.messageBytes());
    // A room sends little to a client that does not acknowledge, so play begins before the load.
    if (!isReady()) {
      shard.pace(this, shape.periodNanos(), this::play);
    }
  }

  int chooseRoom() {
    return number() / shard.shape().channelSize();
  }

  final boolean isSeated() {
    return seated;
  }

  /** It has left its room. The tick that it is owed will come from its next room. */
  void forgetRoom() {
    seated = false;
    originNanos = 0;
    lastTick = 0;
    nextQuestionNanos = 0;
  }

  /** About once a second it picks a new direction, and whether to hold the trigger. */
  private void play(long dueNanos) {
    if (shard.nowNanos() - dueNanos > CATCH_UP_TICKS * PERIOD_NANOS) {
      return; // A real client drops such inputs too. Sending them would keep the generator behind.
    }
    Move before = move;
    float aim = (float) Math.IEEEremainder(before.aim + 0.1, 2 * Math.PI);
    if (shard.random().nextInt(20) == 0) {
      double heading = shard.random().nextDouble(2 * Math.PI);
      boolean fire = shard.random().nextBoolean();
      move = new Move((float) Math.cos(heading), (float) Math.sin(heading), aim, fire);
    } else {
      move = new Move(before.dx, before.dy, aim, before.fire);
    }
    sendInput(before, move);
  }

  void sendInput(Move before, Move now) {
    write(now, send(Frames.MESSAGE, 14).writeByte(RoomGame.INPUT));
  }

  static void write(Move move, ByteBuf out) {
    out.writeFloat(move.dx).writeFloat(move.dy).writeFloat(move.aim).writeBoolean(move.fire);
  }

  final long lastTick() {
    return lastTick;
  }

  /** The state of this tick has come. */
  final void ticked(long tick) {
    if (tick <= lastTick) {
      fault("got tick %d after tick %d: a duplicate".formatted(tick, lastTick));
    }
    for (long each = lastTick + 1; each <= tick && seated && !finished; each++) {
      shard.completed(dueNanos(each));
      // The next tick is always owed, so that a room that stops altogether is noticed.
      finished = shard.isStopped() && dueNanos(each + 1) > shard.stoppedNanos();
      shard.count(Count.OWED, finished ? 0 : 1);
    }
    lastTick = tick;
    // A room's first tick is due at once, and only the second is in step with the rest.
    if (tick > 1
        && shard.nowNanos() - dueNanos(tick) >= PERIOD_NANOS
        && shard.nowNanos() >= nextQuestionNanos) {
      nextQuestionNanos = Long.MAX_VALUE;
      send(Frames.MESSAGE, 1).writeByte(RoomGame.ORIGIN);
    }
  }

  private long dueNanos(long tick) {
    return originNanos + tick * PERIOD_NANOS;
  }

  /** The server has given the origin. */
  @Override
  protected final void message(ByteBuf in, int at, int length) {
    long skipped = seated ? (in.getLong(at) - originNanos) / PERIOD_NANOS : 0;
    for (long i = 0; i < skipped; i++) {
      shard.count(Count.SKIPPED_TICKS, 1);
      shard.count(Count.OWED, 1);
      shard.completed(shard.nowNanos() - (CATCH_UP_TICKS + i) * PERIOD_NANOS);
    }
    originNanos = in.getLong(at);
    nextQuestionNanos = shard.nowNanos() + QUESTION_GAP_NANOS;
    shard.count(Count.OWED, isReady() ? 0 : 1);
    seated = true;
    ready();
  }

  /** Plays on periodic tasks, whose states come on the match's channel. */
  public static final class Durable extends MatchClient {
    Durable(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    protected void joined(long channelId, String channel) {}

    @Override
    protected void channelMessage(long channelId, ByteBuf in, int at, int length) {
      shard.count(Count.ROOM_BYTES, Frames.HEADER_BYTES + length);
      ticked(in.getInt(at));
    }
  }

  /** Plays on Colyseus, whose patches do not name their ticks. They are counted and not timed. */
  public static final class OnColyseus extends MatchClient {
    OnColyseus(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    protected void roomPacket(ByteBuf in, int at, int length) {
      shard.count(Count.ROOM_BYTES, length);
      if (in.getByte(at) == ColyseusLink.STATE_PATCH) {
        shard.count(Count.OPERATIONS, 1);
        ready();
      }
    }
  }
}
