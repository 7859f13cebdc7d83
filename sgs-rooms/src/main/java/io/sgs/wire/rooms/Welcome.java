package io.sgs.wire.rooms;

import io.sgs.wire.MalformedFrameException;

/**
 * Tells a client which room it is in. The stream of state starts afresh after it.
 *
 * @param rewinds how often the room has gone back to a checkpoint
 */
public record Welcome(long roomId, long rewinds, int ticksPerSecond, Schema schema) {
  public byte[] encode(int generation) {
    var out = new PacketWriter().begin(Packets.WELCOME, generation);
    schema.describe(out.writeUnsigned(roomId).writeUnsigned(rewinds).writeUnsigned(ticksPerSecond));
    return out.toByteArray();
  }

  public static Welcome read(PacketReader in) {
    var welcome =
        new Welcome(
            in.readUnsigned(), in.readUnsigned(), in.readBelow(1000), Schema.readDescription(in));
    if (welcome.ticksPerSecond == 0 || welcome.schema.entities().size() < Packets.FIRST_ENTITY) {
      throw new MalformedFrameException("A room's welcome lacks its rate or its own fields.");
    }
    return welcome;
  }
}
