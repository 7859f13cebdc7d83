package io.sgs.wire.rooms;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One event of a room. A packet of events is a tick, and then any number of events. */
@SuppressWarnings("ArrayRecordComponent") // The values are never compared or changed.
public record RoomEvent(long tick, Kind kind, @Nullable Object[] values) {
  /** Returns one event's part of a packet. Its values must have no fault. */
  public static byte[] encode(Schema schema, int kindIndex, @Nullable Object[] values) {
    var out = new PacketWriter().writeUnsigned(kindIndex);
    List<FieldSpec> fields = schema.events().get(kindIndex).fields();
    for (int i = 0; i < values.length; i++) {
      fields.get(i).write(values[i], out);
    }
    return out.toByteArray();
  }

  public static List<RoomEvent> readAll(PacketReader in, Schema schema) {
    long tick = in.readUnsigned();
    var events = new ArrayList<RoomEvent>();
    while (in.hasMore()) {
      Kind kind = schema.events().get(in.readBelow(schema.events().size()));
      @Nullable Object[] values = new Object[kind.fields().size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = kind.fields().get(i).read(in);
      }
      events.add(new RoomEvent(tick, kind, values));
    }
    return events;
  }
}
