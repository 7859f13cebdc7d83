package io.sgs.engine.rooms;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.session.Connection;
import io.sgs.engine.session.RoomGateway;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.Welcome;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One connection's side of rooms: which room it is for, and its current {@link Attachment}. */
final class RoomLink implements RoomGateway.Input {
  private static final long NOT_KNOWN = -1;

  private final HostedRooms rooms;
  private final Connection connection;
  private final String player;

  @GuardedBy("this")
  private long roomId = NOT_KNOWN;

  /** The node of that room. */
  @GuardedBy("this")
  private int node;

  /** Whether the client has been told that it cannot get to that node. */
  @GuardedBy("this")
  private boolean stranded;

  @GuardedBy("this")
  private int generation;

  private volatile @Nullable Attachment attachment; // It is written under this link's lock.

  RoomLink(HostedRooms rooms, Connection connection, String player) {
    this.rooms = rooms;
    this.connection = connection;
    this.player = player;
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
        current.offer(new Attachment.Arrival(packet, rooms.parts.platform().nanoTime()));
      }
    }
  }

  @Override
  public synchronized void closed() {
    rooms.links.remove(player, this);
    roomId = RoomStore.NO_ROOM;
    detach();
  }

  @Override
  public synchronized boolean followsRoom() {
    return roomId != NOT_KNOWN && roomId != RoomStore.NO_ROOM && !stranded;
  }

  /** Whether the link is for this room, and knows it to be on this node. */
  synchronized boolean isFor(long room) {
    return roomId == room && node == rooms.parts.node();
  }

  /** A client that has just connected is told that it has no room, since it may think otherwise. */
  synchronized void moveTo(long newRoomId, int newNode) {
    if (newRoomId != roomId || (newNode != node && newRoomId != RoomStore.NO_ROOM)) {
      roomId = newRoomId;
      node = newNode;
      stranded = false;
      detach();
      if (newRoomId == RoomStore.NO_ROOM) {
        connection.post(new Attachment.Outgoing(Packets.left(), null));
      }
    }
    // Even a repeat asks again, for the room may have been away from that node when it last asked.
    if (followsRoom() && node != rooms.parts.node()) {
      rooms.tell(node, new Notice.Waiting(roomId, rooms.parts.node(), player));
    } else if (followsRoom()) {
      rooms.invitations.arrived(player);
    }
  }

  synchronized void invited(long room, int from) {
    if (room == roomId && from == node) {
      rooms.parts.peers().send(connection, node, reason -> cannotReach(room, from, reason));
    }
  }

  synchronized void cannotReach(long room, int at, String reason) {
    if (room == roomId && at == node && !stranded) {
      stranded = true;
      String text =
          "Room %d runs on node %d, and this client cannot be moved there. %s"
              .formatted(room, at, reason);
      // An effect may be running this, and effects do not log.
      connection
          .loop()
          .execute(() -> rooms.log.warn("{} does not see their room. {}", player, text));
      connection.post(new Attachment.Outgoing(Packets.unreachable(text), null));
    }
  }

  /** The run is checked under this lock, so that its welcome never follows that of a later run. */
  synchronized @Nullable Attachment attach(RoomRun run, Welcome welcome) {
    if (!isFor(run.id()) || run.isDiscarded()) {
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
