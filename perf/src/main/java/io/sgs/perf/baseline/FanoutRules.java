package io.sgs.perf.baseline;

import io.netty.buffer.ByteBuf;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

final class FanoutRules implements Rules {
  private final Map<String, Room> rooms = new ConcurrentHashMap<>();

  @Override
  public void message(Peer peer, ByteBuf in, int at, int length) {
    Room room = rooms.computeIfAbsent("room-" + in.getInt(at), Room::new);
    peer.setState(room);
    room.join(peer);
  }

  @Override
  public void channelMessage(Peer peer, ByteBuf in, int at, int length) {
    if (peer.state() instanceof Room room) {
      room.forward(in, at, length);
    }
  }

  @Override
  public void disconnected(Peer peer) {
    if (peer.state() instanceof Room room) {
      room.leave(peer);
    }
  }
}
