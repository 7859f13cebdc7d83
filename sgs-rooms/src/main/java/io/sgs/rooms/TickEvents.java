package io.sgs.rooms;

import io.sgs.wire.rooms.PacketWriter;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.RoomEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The events of one tick. Each is encoded once, and noted with whatever decides who gets it, so a
 * seat costs nothing for the events that it does not get.
 */
final class TickEvents {
  /** What one client may be sent for one tick, which leaves room in a frame. */
  private static final int MAX_BYTES_PER_SEAT = 60_000;

  private static final int MAX_EVENTS = 100_000;

  private final RoomType type;
  private final List<byte[]> encoded = new ArrayList<>();
  private final EventList forAll = new EventList();

  TickEvents(RoomType type) {
    this.type = type;
  }

  void sendToAll(Record event) {
    forAll.add(add(event));
  }

  void sendTo(Seat seat, Record event) {
    int number = add(event);
    if (seat.viewer != null) {
      seat.viewer.events.add(number);
    }
  }

  void sendAbout(Entity entity, Record event) {
    if (entity.life == Entity.Life.NEW) {
      throw new IllegalArgumentException(
          "Nobody can see an entity before it is added. Add it first.");
    }
    if (entity.events == null) {
      entity.events = new EventList();
    }
    entity.events.add(add(event));
  }

  private int add(Record event) {
    int kind = 0;
    while (kind < type.events.size() && type.events.get(kind).type != event.getClass()) {
      kind++;
    }
    if (kind == type.events.size()) {
      throw new IllegalArgumentException(
          "Clients know nothing of %s. List it in @Sends on the room's class."
              .formatted(event.getClass().getName()));
    } else if (encoded.size() == MAX_EVENTS) {
      throw new IllegalStateException(
          "A room may send %d events in one tick. Send fewer.".formatted(MAX_EVENTS));
    }
    encoded.add(RoomEvent.encode(type.schema, kind, type.events.get(kind).binding.valuesOf(event)));
    return encoded.size() - 1;
  }

  /** Empties a seat's own list, and returns its packet of events, or null if it has none. */
  byte @Nullable [] packet(EventList own, int generation, long tick, PacketWriter out) {
    own.addAll(forAll);
    if (own.size == 0) {
      return null;
    }
    Arrays.sort(own.numbers, 0, own.size);
    out.begin(Packets.EVENTS, generation).writeUnsigned(tick);
    for (int i = 0; i < own.size; i++) {
      out.writeBytes(encoded.get(own.numbers[i]));
    }
    own.size = 0;
    if (out.size() > MAX_BYTES_PER_SEAT) {
      throw new IllegalStateException(
          "One tick sends a seat %d bytes of events, over the limit of %d. Send fewer."
              .formatted(out.size(), MAX_BYTES_PER_SEAT));
    }
    return out.toByteArray();
  }

  void clear() {
    encoded.clear();
    forAll.size = 0;
  }
}
