package io.sgs.perf.baseline;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.perf.wire.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A baseline's channel. */
public final class Room {
  private static final AtomicInteger LAST_ID = new AtomicInteger();

  /** From here up, every id is 4 bytes long. */
  private static final int FIRST_ID = 1 << 24;

  private final int id = FIRST_ID + LAST_ID.incrementAndGet();
  private final String name;
  private final List<Peer> members = new ArrayList<>();

  public Room(String name) {
    this.name = name;
  }

  public synchronized void join(Peer peer) {
    members.add(peer);
    peer.send(Frames.JOINED, Unpooled.buffer().writeBytes(Frames.encode(name)).writeInt(id));
  }

  public synchronized void leave(Peer peer) {
    if (members.remove(peer)) {
      peer.send(Frames.LEFT, Unpooled.copyInt(id));
    }
  }

  /** Borrows the body of a client's channel message, and sends it on unchanged. */
  public synchronized void forward(ByteBuf body, int at, int length) {
    for (int i = 0; i < members.size(); i++) {
      members.get(i).send(Frames.CHANNEL_MESSAGE, body, at, length);
    }
  }

  /** Broadcasts what {@code payload} writes. */
  public void send(Consumer<ByteBuf> payload) {
    ByteBuf body = Unpooled.buffer(96).writeShort(Integer.BYTES).writeInt(id);
    payload.accept(body);
    forward(body, 0, body.writerIndex());
  }
}
