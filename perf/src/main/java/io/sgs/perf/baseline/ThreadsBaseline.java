package io.sgs.perf.baseline;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.perf.wire.Frames;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A blocking socket and a platform thread for each connection, with one write per batch read. */
public final class ThreadsBaseline implements Baseline {
  private static final Logger log = LoggerFactory.getLogger(ThreadsBaseline.class);
  private static final long STACK_BYTES = 256 << 10;

  /** The peers that the current thread has appended to since it last flushed. */
  private static final ThreadLocal<Queue<SocketPeer>> WAITING =
      ThreadLocal.withInitial(() -> new ArrayDeque<>(1));

  private final Peer.World world;
  private final int readBufferBytes;
  private final ServerSocket listener;
  private final ScheduledExecutorService timers =
      Executors.newScheduledThreadPool(Runtime.getRuntime().availableProcessors());

  public ThreadsBaseline(Rules rules, InetSocketAddress address, int readBufferBytes)
      throws IOException {
    this.world = new Peer.World(rules);
    this.readBufferBytes = readBufferBytes;
    listener = new ServerSocket(address.getPort(), Integer.MAX_VALUE, address.getAddress());
    new Thread(this::accept, "accept").start();
  }

  @Override
  public int port() {
    return listener.getLocalPort();
  }

  @Override
  public int sessionCount() {
    return world.sessions().get();
  }

  private void accept() {
    while (true) {
      try {
        var peer = new SocketPeer(listener.accept());
        new Thread(null, peer::serve, "connection", STACK_BYTES).start();
      } catch (IOException e) {
        log.warn("Cannot accept: {}", e.getMessage());
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
      }
    }
  }

  private static void endBatch() {
    Queue<SocketPeer> waiting = WAITING.get();
    for (SocketPeer peer = waiting.poll(); peer != null; peer = waiting.poll()) {
      peer.flush();
    }
  }

  private final class SocketPeer extends Peer {
    private final Socket socket;

    /** Keeps writes in order. Taken before the peer's own lock. */
    private final Object writing = new Object();

    SocketPeer(Socket socket) {
      super(world);
      this.socket = socket;
    }

    void serve() {
      ByteBuf in = Unpooled.wrappedBuffer(new byte[readBufferBytes]);
      ByteBuf partial = null;
      try (socket) {
        socket.setTcpNoDelay(true);
        InputStream stream = socket.getInputStream();
        while (in.clear().writeBytes(stream, readBufferBytes) >= 0) {
          partial = Frames.split(partial, in, this);
          endBatch();
        }
      } catch (IOException e) {
        log.debug("Lost a connection", e);
      } finally {
        if (partial != null) {
          partial.release();
        }
        closed();
        endBatch();
      }
    }

    @Override
    ByteBuf newBuffer() {
      return Unpooled.buffer(128);
    }

    @Override
    void flushLater() {
      WAITING.get().add(this);
    }

    void flush() {
      synchronized (writing) {
        ByteBuf frames = takeUnsent();
        if (frames == null) {
          return;
        }
        try {
          frames.readBytes(socket.getOutputStream(), frames.readableBytes());
        } catch (IOException e) {
          log.debug("Cannot write; the reading thread will end the connection", e);
        } finally {
          frames.release();
        }
      }
    }

    @Override
    public void close() {
      flush();
      try {
        socket.close();
      } catch (IOException e) {
        log.debug("Cannot close a connection", e);
      }
    }

    @Override
    public Future<?> every(long delayMillis, long periodMillis, Runnable action) {
      Runnable batch =
          () -> {
            action.run();
            endBatch();
          };
      return timers.scheduleAtFixedRate(batch, delayMillis, periodMillis, TimeUnit.MILLISECONDS);
    }
  }
}
