package io.sgs.perf.generator;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpUtil;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The connections that one shard's clients share for short requests, as they would behind a proxy.
 * They are few, and close when unused, so an idle client costs one open file. Shard thread only.
 */
final class HttpPool {
  private static final long IDLE_MILLIS = 500;

  /** One request and its outcome. */
  interface Call {
    /** Made only once a connection is free, so that it can carry all that has gathered by then. */
    ByteBuf request();

    /** Borrows {@code response}. */
    void answered(FullHttpResponse response);

    void failed(String reason);
  }

  final Dialer dialer;
  final EventLoop loop;
  private final int limit;
  private final Queue<Call> waiting = new ArrayDeque<>();

  /** The most recently used first, so that spare ones grow old. */
  private final Deque<Shared> idle = new ArrayDeque<>();

  private int open;
  private int dialled;
  private boolean sweeping;

  HttpPool(Dialer dialer, EventLoop loop, int limit) {
    this.dialer = dialer;
    this.loop = loop;
    this.limit = limit;
  }

  void submit(Call call) {
    Shared free = idle.pollFirst();
    if (free != null) {
      free.make(call);
    } else if (open < limit && !loop.isShuttingDown()) {
      open++;
      new Shared(call).open(dialer, dialled++ % Dialer.CLIENTS_PER_LOOPBACK_ADDRESS, loop);
    } else {
      waiting.add(call);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail.
  private void sweepLater() {
    if (!sweeping && !idle.isEmpty()) {
      sweeping = true;
      loop.schedule(this::sweep, IDLE_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private void sweep() {
    while (!idle.isEmpty() && !idle.getLast().usedSinceSweep) {
      idle.removeLast().close();
    }
    idle.forEach(connection -> connection.usedSinceSweep = false);
    sweeping = false;
    sweepLater();
  }

  private final class Shared extends HttpConnection {
    private @Nullable Call current;
    private boolean usedSinceSweep;

    Shared(Call first) {
      current = first;
    }

    @Override
    void connected() {
      make(requireNonNull(current));
    }

    void make(Call call) {
      current = call;
      usedSinceSweep = true;
      send(call.request());
    }

    @Override
    void answered(FullHttpResponse response) {
      Call done = requireNonNull(current, "an answer came to no request");
      current = null;
      // Otherwise the server closes it, and so keeps the port's waiting time to itself.
      if (HttpUtil.isKeepAlive(response)) {
        Call next = waiting.poll();
        if (next == null) {
          idle.addFirst(this);
          sweepLater();
        } else {
          make(next);
        }
      }
      done.answered(response);
    }

    @Override
    void ended(String reason) {
      open--;
      idle.remove(this);
      if (current != null) {
        current.failed(reason);
      }
      if (!waiting.isEmpty()) {
        submit(waiting.remove());
      }
    }
  }
}
