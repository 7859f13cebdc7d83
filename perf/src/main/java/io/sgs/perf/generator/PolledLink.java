package io.sgs.perf.generator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpStatusClass;

/** A session over long polling, with a connection of its own for the polls. */
final class PolledLink extends HttpConnection implements Link {
  private final Client client;
  private final HttpPool pool;
  private final Uplink up;
  private boolean gone;
  private long receivedBytes;

  private PolledLink(Client client, HttpPool pool) {
    this.client = client;
    this.pool = pool;
    this.up = new Uplink(pool, this, "/sgs/poll");
  }

  static Link open(Client client, HttpPool pool) {
    var link = new PolledLink(client, pool);
    link.open(pool.dialer, client.number(), pool.loop);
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
  void answered(FullHttpResponse response) {
    ByteBuf body = response.content();
    if (response.status().codeClass() != HttpStatusClass.SUCCESS) {
      gone = response.status().equals(HttpResponseStatus.GONE);
      fail(describe(response));
    } else if (up.link() == null) {
      up.greeted(body.toString(US_ASCII));
      poll();
    } else {
      receivedBytes += body.readableBytes();
      poll();
      client.linkRead(this, body);
    }
  }

  private void poll() {
    send(pool.dialer.get("/sgs/poll?link=" + up.link() + "&at=" + receivedBytes, ""));
  }

  @Override
  void ended(String reason) {
    up.end();
    if (!gone && up.link() != null) {
      pool.submit(new HangUp());
    }
    client.linkClosed(this, reason);
  }

  /** The end of a poll's connection tells the server nothing. */
  private final class HangUp implements HttpPool.Call {
    @Override
    public ByteBuf request() {
      return pool.dialer.post("/sgs/close?link=" + up.link(), "", Unpooled.EMPTY_BUFFER);
    }

    @Override
    public void answered(FullHttpResponse response) {}

    @Override
    public void failed(String reason) {
      // Then the session lasts until its deadline, and a scenario that counts sessions says so.
    }
  }
}
