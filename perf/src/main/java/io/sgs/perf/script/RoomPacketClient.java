package io.sgs.perf.script;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.wire.Frames;
import io.sgs.perf.wire.Varints;
import io.sgs.wire.rooms.InputPacket;
import io.sgs.wire.rooms.PacketReader;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.Welcome;
import org.jspecify.annotations.Nullable;

/**
 * Plays in the packets of docs/reference/rooms-protocol.md. A real client would cost the generator
 * more than the room costs the server, so this one reads only each state's header, unless it is in
 * the sample.
 */
public class RoomPacketClient extends MatchClient {
  /** One client in this many reads whole packets. It is odd, so that the sample has every seat. */
  private static final int SAMPLE = 25;

  // These are masks over the fields of Skirmish's input.
  private static final int ALL_FIELDS = 0b1111;
  private static final int ONLY_AIM = 0b0100;

  /** A real client shows the room about this many ticks in the past. */
  private static final int VIEW_DELAY_TICKS = 2;

  /** An acknowledgement says which of this many earlier packets were missed. */
  private static final int MASK_BITS = 30;

  private @Nullable MovementMeter meter;
  private int generation;
  private long newestState;
  private long missedMask;
  private long inputsSent;

  RoomPacketClient(Shard shard, int number) {
    super(shard, number);
  }

  @Override
  protected void accepted() {
    send(Frames.ROOM, 2).writeBytes(Packets.hello());
    super.accepted();
  }

  @Override
  protected void roomPacket(ByteBuf in, int at, int length) {
    shard.count(Count.ROOM_BYTES, Frames.HEADER_BYTES + length);
    int type = in.getByte(at);
    if (type == Packets.STATE) {
      // As a datagram, state may overtake its welcome. The baseline has none, and generation 0.
      if (in.getByte(at + 1) == generation) {
        readState(in.slice(at + 2, length - 2));
      }
    } else if (type != Packets.EVENTS && newestState > 0) {
      fault("lost its seat, or its room went back to a checkpoint");
    } else if (type == Packets.WELCOME) {
      generation = in.getByte(at + 1);
      if (number() % SAMPLE == 0) {
        Welcome welcome = Welcome.read(new PacketReader(ByteBufUtil.getBytes(in, at, length)));
        meter = new MovementMeter(welcome.schema(), shard::count);
      }
    }
  }

  private void readState(ByteBuf state) {
    long number = Varints.read(state);
    if (number <= newestState) {
      return;
    }
    long step = Math.min(number - newestState, MASK_BITS + 1);
    long skipped = (1L << (step - 1)) - 1;
    missedMask = ((missedMask << step) | skipped) & ((1L << MASK_BITS) - 1);
    newestState = number;
    Varints.read(state); // This is the base.
    ticked(Varints.read(state));
    if (Varints.read(state) > inputsSent + 1) {
      fault("was told of an input that it never sent");
    }
    if (meter != null) {
      Varints.read(state.skipBytes(1)); // These are the waiting inputs and the time held.
      meter.readEntries(state);
    }
  }

  /** Repeats the input before, as a real client does while that one waits in the room. */
  @Override
  void sendInput(Move before, Move now) {
    if (newestState == 0) {
      return;
    }
    ByteBuf out = send(Frames.ROOM, 0);
    int start = out.writerIndex();
    out.writeByte(Packets.INPUT).writeByte(generation);
    Varints.write(out, newestState);
    Varints.write(out, missedMask);
    Varints.write(out, ++inputsSent);
    long viewTick = Math.max(0, lastTick() - VIEW_DELAY_TICKS - 1);
    // A signed number that is not negative travels as its double.
    Varints.write(out, 2 * viewTick * InputPacket.VIEW_STEPS_PER_TICK);
    write(before, out.writeByte(ALL_FIELDS));
    Varints.write(out, 2 * InputPacket.VIEW_STEPS_PER_TICK);
    if (now.dx() == before.dx() && now.fire() == before.fire()) {
      out.writeByte(ONLY_AIM).writeFloat(now.aim());
    } else {
      write(now, out.writeByte(ALL_FIELDS));
    }
    Frames.end(out, start);
  }

  @Override
  final void forgetRoom() {
    super.forgetRoom();
    meter = null;
    generation = 0;
    newestState = 0;
    missedMask = 0;
    inputsSent = 0;
  }

  /**
   * Leaves when its match's time is up, and comes back under a new name for a match in a new room.
   * The players of a match go by the clock, so they agree on the room even across drones.
   */
  public static final class Churning extends RoomPacketClient {
    private static final long MATCH_NANOS = 3_000_000_000L;

    private long round;
    private int visits;

    Churning(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    protected String name() {
      return super.name() + "-" + visits;
    }

    @Override
    int chooseRoom() {
      round = currentRound();
      // Each match has a room of a new name, so that whatever a name leaves behind adds up.
      return (int) (round * shard.shape().clients() + super.chooseRoom());
    }

    /** Each group of players has a phase of its own, so that matches end at an even rate. */
    private long currentRound() {
      return (shard.nowNanos() + Stamp.scatter(super.chooseRoom()) % MATCH_NANOS) / MATCH_NANOS;
    }

    @Override
    void sendInput(Move before, Move now) {
      if (!shard.isRunning() || !isSeated() || round == currentRound()) {
        super.sendInput(before, now);
        return;
      }
      requireNonNull(detach()).close();
      forgetRoom();
      visits++;
      shard.count(Count.MATCHES_FINISHED, number() % shard.shape().channelSize() == 0 ? 1 : 0);
      connect(shard.nowNanos());
    }
  }
}
