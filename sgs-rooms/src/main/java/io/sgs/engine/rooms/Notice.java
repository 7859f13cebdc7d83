package io.sgs.engine.rooms;

import io.sgs.engine.store.Text;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a transaction tells the node of a room, or the node of a player's link, once it has
 * committed. Nodes of different releases exchange these, so a kind keeps its number and its form,
 * and an unknown kind is ignored.
 */
sealed interface Notice {
  /** Runs on the node that was told, in commit order, and must not block. */
  void apply(HostedRooms rooms);

  byte[] encode();

  /** The room is now this node's to run. */
  record Assigned(long room) implements Notice {
    @Override
    public void apply(HostedRooms rooms) {
      rooms.host(room);
    }

    @Override
    public byte[] encode() {
      return pack(1, room, 0, new byte[0]);
    }
  }

  /** A message has been stored for the room. If the room is not running, its load will read it. */
  @SuppressWarnings("ArrayRecordComponent") // The bytes are never compared or changed.
  record Posted(long room, long number, byte[] message) implements Notice {
    @Override
    public void apply(HostedRooms rooms) {
      RoomHost host = rooms.find(room);
      if (host != null) {
        host.deliver(number, message);
      }
    }

    @Override
    public byte[] encode() {
      return pack(2, room, number, message);
    }
  }

  /**
   * The player's seat is in this room, which runs on this node; or in {@link RoomStore#NO_ROOM}.
   */
  record Seated(long room, int node, String player) implements Notice {
    @Override
    public void apply(HostedRooms rooms) {
      rooms.links.ifPresent(player, link -> link.moveTo(room, node));
    }

    @Override
    public byte[] encode() {
      return pack(3, room, node, Text.encode(player));
    }
  }

  /** The player's link is on {@code node}, and waits to be invited. */
  record Waiting(long room, int node, String player) implements Notice {
    @Override
    public void apply(HostedRooms rooms) {
      rooms.invitations.answer(this);
    }

    @Override
    public byte[] encode() {
      return pack(4, room, node, Text.encode(player));
    }
  }

  /** The room is running on {@code node}, and the player's client is to come there. */
  record Invited(long room, int node, String player) implements Notice {
    @Override
    public void apply(HostedRooms rooms) {
      rooms.links.ifPresent(player, link -> link.invited(room, node));
    }

    @Override
    public byte[] encode() {
      return pack(5, room, node, Text.encode(player));
    }
  }

  /** The player has been invited to {@code node} again and again, and has never arrived. */
  record Missed(long room, int node, String player) implements Notice {
    @Override
    public void apply(HostedRooms rooms) {
      rooms.links.ifPresent(
          player,
          link ->
              link.cannotReach(
                  room,
                  node,
                  "It has been sent there several times, and has come back. Check that its address, which /api/nodes shows, leads clients to that node and no other."));
    }

    @Override
    public byte[] encode() {
      return pack(6, room, node, Text.encode(player));
    }
  }

  private static byte[] pack(int kind, long room, long number, byte[] rest) {
    return ByteBuffer.allocate(1 + 2 * Long.BYTES + rest.length)
        .put((byte) kind)
        .putLong(room)
        .putLong(number)
        .put(rest)
        .array();
  }

  static Optional<Notice> decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int kind = in.get();
    long room = in.getLong();
    long number = in.getLong();
    Supplier<String> player = () -> Text.decode(bytes, in.position(), in.remaining());
    return Optional.ofNullable(
        switch (kind) {
          case 1 -> new Assigned(room);
          case 2 ->
              new Posted(room, number, Arrays.copyOfRange(bytes, in.position(), bytes.length));
          case 3 -> new Seated(room, (int) number, player.get());
          case 4 -> new Waiting(room, (int) number, player.get());
          case 5 -> new Invited(room, (int) number, player.get());
          case 6 -> new Missed(room, (int) number, player.get());
          default -> null;
        });
  }
}
