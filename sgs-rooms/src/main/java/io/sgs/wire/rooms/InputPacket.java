package io.sgs.wire.rooms;

import io.sgs.wire.MalformedFrameException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a client sends: which state packets it has, and its last few inputs.
 *
 * @param acknowledged the number of the newest state packet that it has, or 0
 * @param missed bit {@code i} is set if it lacks the packet {@code acknowledged - 1 - i}
 * @param inputs oldest first, with consecutive numbers
 */
public record InputPacket(long acknowledged, int missed, List<InputPacket.Input> inputs) {
  public static final int MAX_INPUTS = 4;

  /** View times count in this fraction of a tick. */
  public static final int VIEW_STEPS_PER_TICK = 16;

  /**
   * One tick's input.
   *
   * @param viewTime which moment of the room the player was looking at
   */
  @SuppressWarnings("ArrayRecordComponent") // The values are never changed.
  public record Input(long number, long viewTime, @Nullable Object[] values) {}

  /** The values must have no fault. */
  public byte[] encode(int generation, Kind kind) {
    var out = new PacketWriter().begin(Packets.INPUT, generation);
    out.writeUnsigned(acknowledged).writeUnsigned(missed);
    if (!inputs.isEmpty()) {
      out.writeUnsigned(inputs.get(0).number);
    }
    Input before = new Input(0, 0, kind.zeros());
    for (Input input : inputs) {
      int mask = 0;
      for (int i = 0; i < input.values.length; i++) {
        mask |= Objects.equals(input.values[i], before.values[i]) ? 0 : 1 << i;
      }
      out.writeSigned(input.viewTime - before.viewTime).writeUnsigned(mask);
      for (; mask != 0; mask &= mask - 1) {
        int i = Integer.numberOfTrailingZeros(mask);
        kind.fields().get(i).write(input.values[i], out);
      }
      before = input;
    }
    return out.toByteArray();
  }

  /** Refuses a value that is outside its field's range. */
  public static InputPacket read(PacketReader in, Kind kind) {
    long acknowledged = in.readUnsigned();
    int missed = in.readBelow(1 << StateEncoder.MAX_IN_FLIGHT);
    if (!in.hasMore()) {
      return new InputPacket(acknowledged, missed, List.of());
    }
    var inputs = new ArrayList<Input>(MAX_INPUTS);
    Input before = new Input(in.readBelow(Integer.MAX_VALUE) - 1L, 0, kind.zeros());
    do {
      before = readInput(in, kind, before);
      inputs.add(before);
    } while (in.hasMore() && inputs.size() < MAX_INPUTS);
    if (in.hasMore()) {
      throw new MalformedFrameException("A packet holds at most " + MAX_INPUTS + " inputs.");
    }
    return new InputPacket(acknowledged, missed, inputs);
  }

  private static Input readInput(PacketReader in, Kind kind, Input before) {
    long viewTime = before.viewTime + in.readSigned();
    @Nullable Object[] values = before.values.clone();
    for (int mask = in.readBelow(1 << values.length); mask != 0; mask &= mask - 1) {
      int i = Integer.numberOfTrailingZeros(mask);
      values[i] = kind.fields().get(i).read(in);
    }
    String fault = kind.faultOf(values);
    if (fault != null) {
      throw new MalformedFrameException(fault);
    }
    return new Input(before.number + 1, viewTime, values);
  }
}
