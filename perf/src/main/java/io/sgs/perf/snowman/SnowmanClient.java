package io.sgs.perf.snowman;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.sgs.example.snowman.Messages;
import io.sgs.example.snowman.Point;
import io.sgs.example.snowman.Team;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.wire.Frames;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Plays Snowman to win, one match after another. Each turn ends with a move, which is timed until
 * the match's channel tells of it.
 *
 * <p>The server ignores the moves of a fallen snowman. So one that falls says a line of chat, and
 * when it hears that line it knows that the moves still unanswered will stay so.
 */
public final class SnowmanClient extends Client {
  private static final int TURNS_PER_THROW = 4;
  private static final double REACH = 0.9;
  private static final byte[] LAST_WORDS = "Ouch!".getBytes(UTF_8);

  private record Move(long dueNanos, float x, float y) {}

  private final Queue<Move> unanswered = new ArrayDeque<>(2);
  private SnowmanMatch match = new SnowmanMatch();
  private long channelId = -1;
  private int id;
  private int pace = 1;
  private int unheardLines;

  SnowmanClient(Shard shard, int number) {
    super(shard, number);
  }

  @Override
  protected void accepted() {
    begin(Messages.HELLO, 0);
  }

  @Override
  protected void start() {
    shard.pace(this, shard.shape().periodNanos(), this::takeTurn);
  }

  private void takeTurn(long dueNanos) {
    if (!match.isPlaying() || !match.figure(id).isAlive() || unheardLines > 0) {
      return;
    }
    Point here = match.figure(id).position(shard.nowNanos());
    SnowmanMatch.Flag prize = match.prizeOf(id);
    Point goal = prize.carrierId == SnowmanMatch.NOBODY ? prize.lying : match.flagOf(id).home;
    boolean arrived = SnowmanMatch.distance(here, goal) < REACH;
    if (arrived && prize.carrierId == id) {
      write(begin(Messages.SCORE, 8), here);
    } else if (arrived && prize.carrierId == SnowmanMatch.NOBODY) {
      write(begin(Messages.GETFLAG, 12).writeInt(prize.id), here);
    } else if (shard.random().nextInt(TURNS_PER_THROW) == 0) {
      throwFrom(here);
    }
    write(write(begin(Messages.MOVEME, 16), here), goal);
    unanswered.add(new Move(dueNanos, (float) here.x(), (float) here.y()));
    shard.count(Count.OWED, 1);
  }

  private void throwFrom(Point here) {
    double range = 10 * match.figure(id).size();
    for (SnowmanMatch.Figure other : match.figures()) {
      if (Team.of(other.id) != Team.of(id)
          && other.isAlive()
          && SnowmanMatch.distance(here, other.position(shard.nowNanos())) < range) {
        write(begin(Messages.ATTACK, 12).writeInt(other.id), here);
        return;
      }
    }
  }

  private ByteBuf begin(byte opcode, int fieldBytes) {
    return send(Frames.MESSAGE, 1 + fieldBytes).writeByte(opcode);
  }

  private static ByteBuf write(ByteBuf out, Point point) {
    return out.writeFloat((float) point.x()).writeFloat((float) point.y());
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    ByteBuffer message = in.nioBuffer(at, length);
    byte opcode = message.get();
    switch (opcode) {
      case Messages.WELCOME -> pace = message.getInt();
      case Messages.NEWGAME -> {
        checkState(!match.isPlaying(), "a new game came in the middle of a match");
        match = new SnowmanMatch();
        id = message.getInt();
        unheardLines = 0;
      }
      case Messages.ADDMOB -> match.add(message);
      case Messages.READY -> begin(Messages.READY, 0);
      case Messages.SCORES -> {}
      default -> fault("got the unexpected Snowman opcode " + opcode);
    }
  }

  @Override
  protected void joined(long newChannelId, String channel) {
    channelId = newChannelId;
  }

  @Override
  protected void left(long oldChannelId) {
    checkState(
        oldChannelId != channelId || !match.isPlaying(), "it was put out of a match in play");
  }

  @Override
  protected void channelMessage(long from, ByteBuf in, int at, int length) {
    checkState(from == channelId, "it heard another match");
    ByteBuffer message = in.nioBuffer(at, length);
    byte opcode = message.get();
    if (opcode == Messages.STARTGAME) {
      match.start(pace);
      ready();
      return;
    }
    if (opcode != Messages.CHAT) {
      match.hear(opcode, message, shard.nowNanos());
    }
    boolean mine = in.getInt(at + 1) == id;
    if (opcode == Messages.ENDGAME) {
      ended();
    } else if (mine && (opcode == Messages.MOVEMOB || opcode == Messages.STOPMOB)) {
      moved(opcode == Messages.STOPMOB, in.getFloat(at + 5), in.getFloat(at + 9));
    } else if (mine && opcode == Messages.CHAT) {
      checkState(unheardLines-- > 0, "its line of chat came twice");
      writeOffMoves();
    } else if (opcode == Messages.ATTACKED
        && in.getInt(at + 5) == id
        && !match.figure(id).isAlive()) {
      unheardLines++;
      begin(Messages.CHAT, 4 + LAST_WORDS.length)
          .writeInt(LAST_WORDS.length)
          .writeBytes(LAST_WORDS);
    }
  }

  private void moved(boolean refused, float x, float y) {
    Move move = unanswered.poll();
    if (move == null || !(refused || (move.x() == x && move.y() == y))) {
      fault("had a move lost, repeated or answered out of order");
    } else {
      shard.completed(move.dueNanos());
    }
  }

  private void writeOffMoves() {
    shard.count(Count.SETTLED, unanswered.size());
    unanswered.clear();
  }

  private void ended() {
    writeOffMoves();
    if (id == 1) {
      shard.count(Count.MATCHES_FINISHED, 1);
    }
    if (!shard.isStopped()) {
      begin(Messages.REMATCH, 0);
    }
  }
}
