package io.sgs.perf.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.rooms.RoomGame;
import io.sgs.perf.wire.Frames;
import io.sgs.perf.wire.Varints;
import io.sgs.wire.rooms.Packets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Delayed;

/**
 * The traffic of rooms with no game in it. At each tick, each player gets a state packet of the
 * size that they asked for, which is a header and then zeros.
 */
final class RoomPacketRules implements Rules {
  /** As in SGS, this many rooms share a wake-up, and the groups are spread over the period. */
  private static final int ROOMS_PER_GROUP = 8;

  private static final int GROUP_MILLIS = 2;

  private final Map<Integer, Group> groups = new ConcurrentHashMap<>();

  @Override
  public void message(Peer peer, ByteBuf in, int at, int length) {
    if (in.getByte(at) == RoomGame.JOIN) {
      Group group =
          groups.computeIfAbsent(
              in.getInt(at + 1) / ROOMS_PER_GROUP,
              number -> new Group(peer, number, in.getInt(at + 9)));
      peer.setState(group);
      group.add(peer);
    } else {
      Group group = (Group) requireNonNull(peer.state());
      peer.send(Frames.MESSAGE, Unpooled.copyLong(group.originNanos));
    }
  }

  @Override
  public void disconnected(Peer peer) {
    if (peer.state() instanceof Group group) {
      group.remove(peer);
    }
  }

  private static final class Group {
    private final List<Peer> players = new ArrayList<>();
    private final ByteBuf packet;
    private final long originNanos;
    private long tick;

    Group(Peer first, int number, int packetBytes) {
      packet = Unpooled.buffer(packetBytes);
      long period = RoomGame.TICK_MILLIS;
      long phase =
          Math.floorMod((long) number * GROUP_MILLIS - EpochClock.nanos() / 1_000_000, period);
      var timer = (Delayed) first.every(period + phase, period, this::tick);
      // Scheduling is slow in a cold JVM, so only the timer knows when it is due.
      originNanos = timer.getDelay(NANOSECONDS) + EpochClock.nanos() - period * 1_000_000;
    }

    synchronized void add(Peer player) {
      players.add(player);
    }

    synchronized void remove(Peer player) {
      players.remove(player);
    }

    private synchronized void tick() {
      packet.clear().writeByte(Packets.STATE).writeByte(0);
      Varints.write(packet, ++tick).writeByte(1);
      Varints.write(packet, tick);
      for (int i = 0; i < players.size(); i++) {
        players.get(i).send(Frames.ROOM, packet, 0, packet.capacity());
      }
    }
  }
}
