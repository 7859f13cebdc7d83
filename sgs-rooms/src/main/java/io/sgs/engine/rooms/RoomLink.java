package io.sgs.engine.rooms;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.session.Connection;
import io.sgs.engine.session.RoomGateway;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.Welcome;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One connection's side of rooms: which room it is for, and its current {@link Attachment}. */
final class RoomLink implements RoomGateway.Input {
  private static final long NOT_KNOWN = -1;

  private final PlayerLinks links;
  private final Connection connection;
  private final String player;
  private final Clock clock;

  @GuardedBy("this")
  private long roomId = NOT_KNOWN;

  @GuardedBy("this")
  private int generation;

  private volatile @Nullable Attachment attachment; // It is written under this link's lock.

  RoomLink(PlayerLinks links, Connection connection, String player, Clock clock) {
    this.links = links;
    this.connection = connection;
    this.player = player;
    this.clock = clock;
  }

  @Override
  public void receive(byte[] packet) {
    if (Arrays.equals(packet, Packets.hello())) {
      detach(); // The room attaches again at its next tick, and so sends another welcome.
    } else if (packet.length < 2
        || packet.length > Packets.MAX_BYTES
        || packet[0] != Packets.INPUT) {
      connection.reject(
          "A client sends a room only a hello of version %d, or input of up to %d bytes."
              .formatted(Packets.VERSION, Packets.MAX_BYTES));
    } else {
      Attachment current = attachment;
      if (current != null && (packet[1] & 0xff) == current.generation()) {
        current.offer(new Attachment.Arrival(packet, clock.nanoTime()));
      }
    }
  }

  @Override
  public synchronized void closed() {
    links.remove(player, this);
    roomId = RoomStore.NO_ROOM;
    detach();
  }

  /** A client that has just connected is told that it has no room, since it may think otherwise. */
  synchronized void moveTo(long newRoomId) {
    if (newRoomId != roomId) {
      roomId = newRoomId;
      detach();
      if (newRoomId == RoomStore.NO_ROOM) {
        connection.post(new Attachment.Outgoing(Packets.left(), null));
      }
    }
  }

  /** The run is checked under this lock, so that its welcome never follows that of a later run. */
  synchronized @Nullable Attachment attach(RoomRun run, Welcome welcome) {
    if (roomId != run.id() || run.isDiscarded()) {
      return null;
    }
    detach();
    generation = (generation + 1) & 0xff;
    var attached = new Attachment(connection, generation, run.statistics);
    attachment = attached;
    attached.send(welcome.encode(generation), null);
    return attached;
  }

  private synchronized void detach() {
    Attachment current = attachment;
    if (current != null) {
      current.end();
      attachment = null;
    }
  }
}
