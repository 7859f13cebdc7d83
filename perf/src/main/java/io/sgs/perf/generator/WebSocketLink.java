package io.sgs.perf.generator;

import io.netty.buffer.ByteBuf;

/** A session over {@code /sgs/ws}. All that the client writes at once is one message. */
final class WebSocketLink extends WebSocket implements Link {
  private final Client client;
  private final Dialer dialer;

  private WebSocketLink(Client client, Dialer dialer) {
    this.client = client;
    this.dialer = dialer;
  }

  static Link open(Client client, HttpPool pool) {
    var link = new WebSocketLink(client, pool.dialer);
    pool.dialer.dial(link, client.number(), pool.loop);
    return link;
  }

  @Override
  void connected() {
    upgrade(dialer, "/sgs/ws");
  }

  @Override
  void streamBegan() {
    client.linkOpened(this);
  }

  @Override
  public void write(ByteBuf frames) {
    int end = frames.writerIndex();
    for (int at = frames.readerIndex(); at < end; at += WebTransport.MAX_PIECE_BYTES) {
      sendMessage(BINARY, frames, at, Math.min(WebTransport.MAX_PIECE_BYTES, end - at));
    }
    frames.release();
  }

  @Override
  void message(ByteBuf in, int at, int length, ByteBuf frames) {
    frames.writeBytes(in, at, length);
  }

  @Override
  void deliver(ByteBuf frames) {
    client.linkRead(this, frames);
  }

  @Override
  void streamEnded(String reason) {
    client.linkClosed(this, reason);
  }
}
