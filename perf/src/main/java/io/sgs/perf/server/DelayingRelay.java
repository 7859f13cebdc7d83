package io.sgs.perf.server;

import com.google.common.net.InetAddresses;
import io.sgs.perf.process.LoadFailure;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes a port on loopback seem far away. It passes on all bytes in both directions, each half a
 * round trip after it came. Bytes do not wait for those before them, so the delay does not lower
 * the bandwidth.
 */
final class DelayingRelay implements AutoCloseable {
  private static final int PIECE_BYTES = 64 << 10;

  /** With this many pieces on their way in one direction, the relay stops reading. */
  private static final int MAX_PIECES = 1024;

  /** What one read returned. An empty piece is the end of the stream. */
  @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
  private record Piece(byte[] bytes, long dueNanos) {}

  private interface Loop {
    void run() throws IOException, InterruptedException;
  }

  private final int targetPort;
  private final long oneWayNanos;
  private final ServerSocket listener;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          body -> {
            var thread = new Thread(body, "database-relay");
            thread.setDaemon(true);
            return thread;
          });

  DelayingRelay(int targetPort, Duration roundTrip) {
    this.targetPort = targetPort;
    this.oneWayNanos = roundTrip.toNanos() / 2;
    try {
      listener = new ServerSocket(0, 128, InetAddresses.forString("127.0.0.1"));
    } catch (IOException e) {
      throw new LoadFailure("Cannot open a port for --database-delay: " + e.getMessage(), e);
    }
    start(this::acceptAll);
  }

  int port() {
    return listener.getLocalPort();
  }

  private void acceptAll() throws IOException {
    while (true) {
      Socket near = listener.accept();
      try {
        var far = new Socket(listener.getInetAddress(), targetPort);
        carry(near, far);
        carry(far, near);
      } catch (IOException targetIsDown) {
        near.close();
      }
    }
  }

  private void carry(Socket from, Socket to) throws IOException {
    sockets.add(to);
    to.setTcpNoDelay(true);
    var onTheWay = new ArrayBlockingQueue<Piece>(MAX_PIECES);
    start(() -> receive(from, onTheWay));
    start(() -> deliver(onTheWay, to));
  }

  private void receive(Socket from, BlockingQueue<Piece> onTheWay)
      throws IOException, InterruptedException {
    byte[] buffer = new byte[PIECE_BYTES];
    try {
      for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
        onTheWay.put(new Piece(Arrays.copyOf(buffer, count), System.nanoTime() + oneWayNanos));
      }
    } finally {
      onTheWay.put(new Piece(new byte[0], System.nanoTime() + oneWayNanos));
    }
  }

  private void deliver(BlockingQueue<Piece> onTheWay, Socket to)
      throws IOException, InterruptedException {
    try (to) {
      Piece piece;
      do {
        piece = onTheWay.take();
        for (long left; (left = piece.dueNanos - System.nanoTime()) > 0; ) {
          LockSupport.parkNanos(left);
        }
        to.getOutputStream().write(piece.bytes);
      } while (piece.bytes.length > 0);
    } finally {
      sockets.remove(to);
    }
  }

  private void start(Loop loop) {
    threads.execute(
        () -> {
          try {
            loop.run();
          } catch (IOException | InterruptedException | RejectedExecutionException closed) {
            // Every loop ends so, when its socket or the relay is closed.
          }
        });
  }

  @Override
  public void close() {
    threads.shutdownNow();
    try {
      listener.close();
      for (Socket socket : sockets) {
        socket.close();
      }
    } catch (IOException e) {
      throw new LoadFailure("Cannot close the relay to the database: " + e.getMessage(), e);
    }
  }
}
