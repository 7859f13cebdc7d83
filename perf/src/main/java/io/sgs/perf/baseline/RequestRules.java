package io.sgs.perf.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.perf.wire.Frames;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The commands of the request app that wanderers use. A wanderer is in one channel at a time. */
final class RequestRules implements Rules {
  private final Map<String, Room> rooms = new ConcurrentHashMap<>();
  private final Map<String, String> items = new ConcurrentHashMap<>();

  @Override
  public void message(Peer peer, ByteBuf in, int at, int length) {
    in.toString(at, length, UTF_8).lines().forEach(line -> obey(peer, line.split(" ", 3)));
  }

  private void obey(Peer peer, String[] words) {
    String name = words[1];
    switch (words[0]) {
      case "JoinChannel" -> {
        peer.setState(room(name));
        room(name).join(peer);
      }
      case "LeaveChannel" -> room(name).leave(peer);
      case "SendChannel" -> {
        String text = "Message on channel " + name + ": " + words[2];
        room(name).send(out -> out.writeCharSequence(text, UTF_8));
      }
      case "GetItem" -> {
        String text = "GetItem " + name + ": " + items.getOrDefault(name, "[Not found]");
        peer.send(Frames.MESSAGE, Unpooled.wrappedBuffer(text.getBytes(UTF_8)));
      }
      case "SetItem" -> items.put(name, words[2]);
      default -> {}
    }
  }

  private Room room(String name) {
    return rooms.computeIfAbsent(name, Room::new);
  }

  @Override
  public void disconnected(Peer peer) {
    if (peer.state() instanceof Room room) {
      room.leave(peer);
    }
  }
}
