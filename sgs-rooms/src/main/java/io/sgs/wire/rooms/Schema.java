package io.sgs.wire.rooms;

import java.util.List;

/**
 * All that a class of room sends and takes.
 *
 * @param entities begins with the room's own fields and the seat's
 */
public record Schema(List<Kind> entities, Kind input, List<Kind> events) {
  void describe(PacketWriter out) {
    out.writeUnsigned(entities.size());
    entities.forEach(kind -> kind.describe(out));
    input.describe(out);
    out.writeUnsigned(events.size());
    events.forEach(kind -> kind.describe(out));
  }

  static Schema readDescription(PacketReader in) {
    return new Schema(
        in.readList(Kind::readDescription),
        Kind.readDescription(in),
        in.readList(Kind::readDescription));
  }
}
