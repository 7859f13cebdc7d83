package io.sgs.perf.generator;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.perf.wire.Sockets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The way up of a streamed or polled link. One POST is in flight, and what is written meanwhile
 * goes in the next.
 */
final class Uplink implements HttpPool.Call {
  private static final Pattern LINK = Pattern.compile("\"link\":\"(\\w+)\"");

  private final HttpPool pool;
  private final Connection down;
  private final String openingPath;
  private @Nullable String link;
  private @Nullable ByteBuf unsent;
  private long sentBytes;
  private boolean opened;
  private boolean busy;
  private boolean ended;

  /** The first write opens the link, as a POST on {@code down}. A failure here ends that. */
  Uplink(HttpPool pool, Connection down, String openingPath) {
    this.pool = pool;
    this.down = down;
    this.openingPath = openingPath;
  }

  /** Null until the greeting has come. */
  @Nullable String link() {
    return link;
  }

  void greeted(String greeting) {
    Matcher found = LINK.matcher(greeting);
    if (found.find()) {
      link = found.group(1);
      postUnsent();
    } else {
      down.fail("the server's greeting names no link");
    }
  }

  /** Takes {@code frames}. */
  void write(ByteBuf frames) {
    if (!opened) {
      opened = true;
      down.send(pool.dialer.post(openingPath, "", frames));
      return;
    }
    if (ended) {
      frames.release();
      return;
    }
    if (unsent == null) {
      unsent = frames;
    } else {
      unsent.writeBytes(frames);
      frames.release();
    }
    if (unsent.readableBytes() > Dialer.MAX_UNSENT_BYTES) {
      down.fail(Connection.BACKLOG);
    }
    postUnsent();
  }

  /** Gives a sign of life, unless one is on its way. */
  void post() {
    if (!busy && !ended && link != null) {
      busy = true;
      pool.submit(this);
    }
  }

  private void postUnsent() {
    if (unsent != null) {
      post();
    }
  }

  @Override
  public ByteBuf request() {
    ByteBuf body = unsent == null ? Unpooled.EMPTY_BUFFER : unsent;
    unsent = null;
    if (body.readableBytes() > WebTransport.MAX_PIECE_BYTES) {
      unsent = body;
      body = Sockets.ALLOCATOR.directBuffer().writeBytes(unsent, WebTransport.MAX_PIECE_BYTES);
      unsent.discardSomeReadBytes();
    }
    String path = "/sgs/send?link=" + link + "&at=" + sentBytes;
    sentBytes += body.readableBytes();
    return pool.dialer.post(path, "", body);
  }

  @Override
  public void answered(FullHttpResponse response) {
    busy = false;
    if (response.status().equals(HttpResponseStatus.NO_CONTENT)) {
      postUnsent();
    } else if (response.status().equals(HttpResponseStatus.GONE)) {
      end(); // The way down still has the link's last frames to give.
    } else {
      failed(HttpConnection.describe(response));
    }
  }

  @Override
  public void failed(String reason) {
    down.fail("a POST failed: " + reason);
  }

  void end() {
    ended = true;
    if (unsent != null) {
      unsent.release();
      unsent = null;
    }
  }
}
