package io.sgs.engine.web;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sgs.protocol.ConnectionWatch;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A tunnel that sends to its client by long polling. Each poll says how many bytes the client has,
 * and only that frees them, so an answer that was lost is simply given again. The last bytes
 * outlive the stream for a while, because a client may be between two polls when the stream closes.
 */
final class PolledTunnel extends Tunnel implements ConnectionWatch.Listener {
  /** The bytes that the client has not acknowledged, or null once the stream is closed. */
  private @Nullable ChannelOutboundBuffer unsent = unsafe().outboundBuffer();

  private long acknowledgedBytes;
  private long offeredBytes;
  private @Nullable WebRequest waiting;
  private byte[] lastBytes = {};
  private @Nullable ConnectionWatch lingering;

  PolledTunnel(Tunnels tunnels, WebRequest opener, Heartbeats heartbeats) {
    super(tunnels, opener, heartbeats);
  }

  void poll(WebRequest request, long at) {
    assert eventLoop().inEventLoop();
    if (at < acknowledgedBytes || at > offeredBytes) {
      request.refuse(
          HttpResponseStatus.CONFLICT,
          "Poll from a byte between %s and %s.".formatted(acknowledgedBytes, offeredBytes));
      return;
    }
    heard();
    ping();
    int taken = (int) (at - acknowledgedBytes);
    acknowledgedBytes = at;
    if (unsent != null) {
      unsent.removeBytes(taken);
    } else {
      lastBytes = Arrays.copyOfRange(lastBytes, taken, lastBytes.length);
    }
    waiting = request;
    offer();
  }

  @Override
  void ping() {
    answer(Responses.empty(HttpResponseStatus.NO_CONTENT));
  }

  @Override
  protected void doWrite(ChannelOutboundBuffer flushed) {
    flushed.removeBytes(0); // This completes any empty writes.
    offer();
  }

  private void offer() {
    if (waiting == null) {
      return;
    }
    byte[] bytes = unsent == null ? lastBytes : copyOf(unsent);
    if (bytes.length > 0) {
      offeredBytes = acknowledgedBytes + bytes.length;
      answer(Responses.of(HttpResponseStatus.OK, Responses.BYTES, bytes));
    } else if (unsent == null) {
      answer(Tunnels.gone().response());
      shed();
    }
  }

  private void answer(FullHttpResponse response) {
    WebRequest poll = waiting;
    waiting = null;
    if (poll != null) {
      poll.answer(response);
    }
  }

  private static byte[] copyOf(ChannelOutboundBuffer unsent) {
    var all = new ByteArrayOutputStream();
    try {
      unsent.forEachFlushedMessage(
          message -> {
            all.writeBytes(ByteBufUtil.getBytes((ByteBuf) message));
            return true;
          });
    } catch (Exception impossible) {
      throw new IllegalStateException(impossible);
    }
    return all.toByteArray();
  }

  @Override
  void ended() {
    lastBytes = copyOf(requireNonNull(unsent));
    unsent = null;
    offer();
    if (lastBytes.length == 0) {
      forget();
    } else {
      lingering = context.watch(this);
      lingering.setDeadline(heartbeats.interval());
      lingering.setHeldBytes(lastBytes.length);
    }
  }

  @Override
  public void deadlinePassed() {
    shed();
  }

  @Override
  public void shed() {
    forget();
    if (lingering != null) {
      lingering.close();
    }
  }
}
