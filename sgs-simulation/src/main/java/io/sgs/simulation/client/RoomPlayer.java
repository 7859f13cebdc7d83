package io.sgs.simulation.client;

import static io.sgs.simulation.client.RoomNumbers.small;
import static io.sgs.simulation.client.RoomNumbers.unsigned;
import static io.sgs.simulation.client.RoomNumbers.writeSigned;
import static io.sgs.simulation.client.RoomNumbers.writeUnsigned;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.sgs.simulation.history.Entry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A client's part in rooms, which does what docs/reference/rooms-protocol.md says and knows no more
 * than that. It answers each state packet with an input packet, so it needs no clock of its own.
 */
final class RoomPlayer {
  private static final int HELLO = 1;
  private static final int INPUT = 2;
  private static final int WELCOME = 3;
  private static final int STATE = 4;
  private static final int EVENTS = 5;
  private static final int LEFT = 6;
  private static final int VERSION = 1;
  private static final int INPUTS_PER_PACKET = 4;

  /**
   * What lasts from one welcome until the next.
   *
   * @param serialsBefore how many inputs the client had made before the welcome
   */
  private record Visit(
      byte generation,
      RoomDecoder state,
      RoomKind input,
      List<RoomKind> events,
      int serialsBefore) {}

  private final Client client;
  private final LossyPath<ByteBuffer> incoming;
  private final LossyPath<byte[]> outgoing;
  private @Nullable Visit visit;
  private int serials;

  RoomPlayer(Client client, Surroundings around) {
    this.client = client;
    this.incoming = new LossyPath<>(around, packet -> takeState(packet.duplicate()));
    this.outgoing = new LossyPath<>(around, this::write);
  }

  /** Forgets the link before, with the packets that were on their way over it. */
  void linkChanged() {
    visit = null;
    incoming.clear();
    outgoing.clear();
  }

  void greet() {
    client.history.add(new Entry.Greeted(client.number));
    write(new byte[] {HELLO, VERSION});
  }

  /** Returns how long it may sleep. */
  long step() {
    return Math.min(incoming.deliver(), outgoing.deliver());
  }

  void take(ByteBuffer packet) {
    switch (packet.get(0)) {
      case WELCOME -> takeWelcome(packet.position(1));
      case STATE -> incoming.send(packet);
      case EVENTS -> takeEvents(packet);
      case LEFT -> {
        visit = null;
        client.history.add(new Entry.Unwelcomed(client.number));
      }
      default -> throw new IllegalStateException("A room sent the type " + packet.get(0) + ".");
    }
  }

  private void takeWelcome(ByteBuffer in) {
    byte generation = in.get();
    client.history.add(new Entry.Welcomed(client.number, unsigned(in), unsigned(in)));
    unsigned(in); // The rate of ticks.
    var state = new RoomDecoder(client.number, RoomNumbers.list(in, () -> RoomKind.read(in)));
    RoomKind input = RoomKind.read(in);
    List<RoomKind> events = RoomNumbers.list(in, () -> RoomKind.read(in));
    visit = new Visit(generation, state, input, events, serials);
  }

  /** The simulated room's only event has two integers. */
  private void takeEvents(ByteBuffer in) {
    if (visit == null || in.position(1).get() != visit.generation) {
      return;
    }
    long tick = unsigned(in);
    long run = 0;
    var ids = new ArrayList<Long>();
    while (in.hasRemaining()) {
      RoomKind kind = visit.events.get(small(in));
      long[] values = {RoomNumbers.signed(in), RoomNumbers.signed(in)};
      run = values[kind.placeOf("run")];
      ids.add(values[kind.placeOf("id")]);
    }
    client.history.add(new Entry.Heard(client.number, run, tick, ids));
  }

  private void takeState(ByteBuffer in) {
    Visit current = visit;
    if (current == null || in.position(1).get() != current.generation) {
      return;
    }
    Entry.Decoded decoded = current.state.decode(in);
    if (decoded != null) {
      client.history.add(decoded);
    }
    outgoing.send(answer(current));
    if (!client.faults.haveStopped() && client.dice.chance(0.003)) {
      greet();
    }
  }

  private byte[] answer(Visit current) {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.write(INPUT);
    out.write(current.generation);
    writeUnsigned(out, current.state.newest());
    writeUnsigned(out, current.state.missedMask());
    if (client.faults.haveStopped() || client.dice.chance(0.1)) {
      return out.toByteArray();
    }
    serials += client.dice.chance(0.1) ? client.dice.between(2, 6) : 1;
    int first = Math.max(current.serialsBefore, serials - INPUTS_PER_PACKET) + 1;
    writeUnsigned(out, first - current.serialsBefore);
    for (int serial = first; serial <= serials; serial++) {
      writeInput(out, current.input, serial, serial == first);
    }
    return out.toByteArray();
  }

  /** The connection never changes, so only a packet's first input gives it. */
  private void writeInput(ByteArrayDataOutput out, RoomKind kind, int serial, boolean isFirst) {
    writeSigned(out, 0);
    long all = (1L << kind.fields().size()) - 1;
    writeUnsigned(out, isFirst ? all : all & ~(1L << kind.placeOf("connection")));
    for (RoomKind.Field field : kind.fields()) {
      if (field.name().equals("serial")) {
        writeSigned(out, serial);
      } else if (field.name().equals("dy")) {
        out.writeFloat(serial / 8 % 3 - 1);
      } else if (isFirst) {
        writeSigned(out, client.number);
      }
    }
  }

  private void write(byte[] packet) {
    if (!client.isLoggingOut()) {
      client.write(Wire.room(packet));
    }
  }
}
