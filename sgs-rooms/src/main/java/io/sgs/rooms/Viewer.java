package io.sgs.rooms;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import io.sgs.engine.rooms.Attachment;
import io.sgs.wire.MalformedFrameException;
import io.sgs.wire.rooms.EntityHistory;
import io.sgs.wire.rooms.InputPacket;
import io.sgs.wire.rooms.PacketReader;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.StateEncoder;
import org.jspecify.annotations.Nullable;

/** One seat's client, for as long as one attachment lasts: its inputs, and what it is sent. */
final class Viewer {
  /** What a client cannot do without goes before all else when a packet is full. */
  private static final float FOREMOST = 1000;

  final EventList events = new EventList();
  private final RunningRoom room;
  private final Seat seat;
  private final Attachment attachment;
  private final InputBuffer inputs;
  private final StateEncoder encoder;
  private final EntityHistory seatFields;

  Viewer(RunningRoom room, Seat seat, Attachment attachment) {
    this.room = room;
    this.seat = seat;
    this.attachment = attachment;
    this.inputs = new InputBuffer(room.type.input, room.ticksPerSecond());
    this.encoder = new StateEncoder(attachment.generation());
    this.seatFields = new EntityHistory(Packets.SEAT, RoomType.SEAT_LAYOUT);
  }

  /** Goes on from where the viewer of a room that a reload has replaced left off. */
  Viewer(RunningRoom room, Seat seat, Viewer original) {
    this.room = room;
    this.seat = seat;
    this.attachment = original.attachment;
    this.inputs = new InputBuffer(room.type.input, original.inputs);
    this.encoder = original.encoder;
    this.seatFields = original.seatFields;
  }

  boolean hasEnded() {
    return attachment.hasEnded();
  }

  @Nullable Object input() {
    return seat.spectator ? null : inputs.current;
  }

  /** Reads what the client has sent since the last tick, and moves on to its next input. */
  void receive() {
    try {
      for (Attachment.Arrival arrival; (arrival = attachment.poll()) != null; ) {
        InputPacket packet =
            InputPacket.read(new PacketReader(arrival.packet()), room.type.input.kind);
        encoder.acknowledge(packet.acknowledged(), packet.missed(), arrival.nanos());
        packet.inputs().forEach(inputs::add);
      }
    } catch (MalformedFrameException | IllegalArgumentException refused) {
      attachment.reject(
          Ascii.truncate("The room refused a packet. " + refused.getMessage(), 500, "..."));
    }
    inputs.advance();
  }

  /** Returns null for an entity that has no position, or that no client has been shown. */
  @Nullable Position sawAt(Entity entity) {
    Slot slot = room.slots.of(entity);
    if (slot == null || !slot.placed) {
      return null;
    }
    double lastShown = room.currentTick().number() - 1.0;
    double earliest = lastShown - room.ticksPerSecond() / 2.0;
    double time = Math.max(earliest, Math.min(lastShown, inputs.viewTick));
    return slot.type.positionAt(time, slot.history);
  }

  /** Sends the client its view of the tick that is ending. */
  void send(long tick, long nowNanos) {
    Slot followed = seat.followed == null ? null : room.slots.of(seat.followed);
    long[] values = room.values;
    values[0] = followed == null ? 0 : followed.history.id();
    values[1] = seat.team();
    values[2] = seat.spectator ? 1 : 0;
    seatFields.record(tick, values);
    encoder.see(room.ownFields, EntityHistory.EVERYONE, FOREMOST);
    encoder.see(seatFields, EntityHistory.EVERYONE, FOREMOST);
    int count = room.grid.search(seat);
    for (int i = 0; i < count; i++) {
      Slot slot = requireNonNull(room.slots.at(room.grid.found[i]));
      Entity entity = requireNonNull(slot.entity);
      if (slot == followed || room.canSee(seat, entity)) {
        see(slot, entity, slot == followed);
      }
    }
    var header = new StateEncoder.Header(tick, inputs.used, inputs.size());
    byte[] state = encoder.encode(header, nowNanos, room.out);
    byte[] reliable = room.events.packet(events, attachment.generation(), tick, room.out);
    if (state != null || reliable != null) {
      attachment.send(reliable, state);
    }
  }

  private void see(Slot slot, Entity entity, boolean isFollowed) {
    if (entity.events != null) {
      events.addAll(entity.events);
    }
    if (entity.isRemoved()) {
      return;
    }
    int audience =
        entity.owner() == seat
            ? EntityHistory.OWNER
            : seat.team() != 0 && seat.team() == entity.team()
                ? EntityHistory.TEAM
                : EntityHistory.EVERYONE;
    // An entity at the center counts three times as much as one at the edge of the view.
    double farness =
        Grid.squaredDistance(seat, slot) / (seat.radius * seat.radius + Double.MIN_NORMAL);
    encoder.see(slot.history, audience, isFollowed ? FOREMOST : (float) (3 - 2 * farness));
  }
}
