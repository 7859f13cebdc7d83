package io.sgs.perf.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.Base64;

/** A session over server-sent events. Its login rides on the request that opens the stream. */
final class StreamedLink extends StreamingConnection implements Link {
  private static final int DATA_AT = "data: ".length();

  private final Client client;
  private final Uplink up;

  /** Whether the event being read has a name, and so holds no frames. */
  private boolean named;

  private StreamedLink(Client client, HttpPool pool) {
    super("200");
    this.client = client;
    this.up = new Uplink(pool, this, "/sgs/sse");
  }

  static Link open(Client client, HttpPool pool) {
    var link = new StreamedLink(client, pool);
    pool.dialer.dial(link, client.number(), pool.loop);
    return link;
  }

  @Override
  void connected() {
    client.linkOpened(this);
  }

  @Override
  public void write(ByteBuf frames) {
    up.write(frames);
  }

  @Override
  boolean readUnit(ByteBuf in, ByteBuf frames) {
    int length = in.bytesBefore((byte) '\n');
    if (length < 0) {
      return false;
    }
    int at = in.readerIndex();
    if (length == 0) {
      named = false;
    } else if (in.getByte(at) == 'e') {
      named = true;
    } else if (!named) {
      frames.writeBytes(
          Base64.getDecoder().decode(ByteBufUtil.getBytes(in, at + DATA_AT, length - DATA_AT)));
    } else if (up.link() == null) {
      up.greeted(in.toString(at, length, US_ASCII));
    } else {
      up.post();
    }
    in.skipBytes(length + 1);
    return true;
  }

  @Override
  void deliver(ByteBuf frames) {
    client.linkRead(this, frames);
  }

  @Override
  void streamEnded(String reason) {
    up.end();
    client.linkClosed(this, reason);
  }
}
