package io.sgs.rooms.client;

import static java.util.Objects.requireNonNull;

import io.sgs.wire.MalformedFrameException;
import io.sgs.wire.rooms.EntityState;
import io.sgs.wire.rooms.InputPacket;
import io.sgs.wire.rooms.PacketReader;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.RoomEvent;
import io.sgs.wire.rooms.StateDecoder;
import io.sgs.wire.rooms.Welcome;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** All that a client knows of a room from one welcome on. */
final class Visit {
  /** A client that sends no inputs acknowledges every other packet. */
  private static final double TICKS_BETWEEN_ACKNOWLEDGEMENTS = 1.5;

  final Welcome welcome;
  final ViewClock clock;
  final SentInputs inputs;
  final LinkQuality quality = new LinkQuality();
  final Map<Integer, Timeline> timelines = new LinkedHashMap<>();
  final ArrayDeque<RoomEvent> events = new ArrayDeque<>();
  final StateDecoder decoder;

  /** False once the link is lost. The room is then shown as it last was. */
  boolean live = true;

  private final int generation;
  private final long startNanos;
  private long lastCompleteTick;
  private long sentNanos;
  private boolean owesAcknowledgement;

  Visit(Welcome welcome, int generation, long nowNanos) {
    this.welcome = welcome;
    this.generation = generation;
    this.clock = new ViewClock(welcome.ticksPerSecond());
    this.inputs = new SentInputs(welcome, nowNanos);
    this.decoder = new StateDecoder(welcome.schema());
    this.startNanos = nowNanos;
    this.sentNanos = nowNanos - TimeUnit.MINUTES.toNanos(1);
  }

  void receive(PacketReader in, long arrivedNanos) {
    if (!live || in.generation != generation) {
      return;
    } else if (in.type == Packets.EVENTS) {
      events.addAll(RoomEvent.readAll(in, welcome.schema()));
      return;
    }
    // A repeated packet may mean that the last acknowledgement was lost.
    owesAcknowledgement = true;
    StateDecoder.Packet packet = decoder.read(in);
    if (packet == null) {
      return;
    }
    long tick = packet.header().tick();
    for (StateDecoder.Change change : packet.changes()) {
      EntityState state = change.state();
      Timeline timeline =
          state == null
              ? timelines.get(change.id())
              : timelines.computeIfAbsent(change.id(), first -> new Timeline(state.kind()));
      if (state != null && !requireNonNull(timeline).kind.equals(state.kind())) {
        throw new MalformedFrameException("An entity has changed its kind.");
      }
      requireNonNull(timeline).add(tick, state, lastCompleteTick);
    }
    lastCompleteTick = packet.complete() ? tick : lastCompleteTick;
    clock.arrived(tick, localTicks(arrivedNanos));
    inputs.confirm(packet.header());
    quality.arrived(packet, arrivedNanos);
  }

  double localTicks(long nanos) {
    return (nanos - startNanos) / 1e9 * welcome.ticksPerSecond();
  }

  boolean isAcknowledgementDue(long nowNanos) {
    return live
        && owesAcknowledgement
        && localTicks(nowNanos) - localTicks(sentNanos) > TICKS_BETWEEN_ACKNOWLEDGEMENTS;
  }

  byte[] inputPacket(long nowNanos) {
    sentNanos = nowNanos;
    owesAcknowledgement = false;
    quality.acknowledging(decoder.newest(), nowNanos);
    return new InputPacket(decoder.newest(), decoder.missed(), inputs.recent())
        .encode(generation, welcome.schema().input());
  }

  /** Returns one of the seat's own fields, or 0 before the first packet. */
  long seatField(String name) {
    Timeline seat = timelines.get(Packets.SEAT);
    EntityState state = seat == null ? null : seat.latest();
    int field = state == null ? -1 : state.kind().indexOf(name);
    return state != null && field >= 0 && state.values()[field] instanceof Long value ? value : 0;
  }
}
