package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.sgs.engine.testing.TestWorld;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Stands before the shared database. It is as far away as it is told, and can have an outage. */
final class ProvidersProxy implements AutoCloseable {
  enum Outage {
    NONE,
    /** Open connections are closed, and new ones get the error. */
    AT_LOGIN,
    /** Open connections get the error too, in answer to their next statement. */
    IN_SESSION
  }

  /** The fields of the error that Neon's proxy sends: a severity, a state and a message. */
  private static final byte[] FIELDS =
      "SERROR\0CXX000\0MCouldn't connect to compute node\0\0".getBytes(UTF_8);

  private static final byte[] ERROR =
      ByteBuffer.allocate(5 + FIELDS.length)
          .put((byte) 'E')
          .putInt(4 + FIELDS.length)
          .put(FIELDS)
          .array();
  private static final byte[] READY = "Z\0\0\0\5I".getBytes(UTF_8);

  private final int target = TestDatabase.shared().port();
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService wire = Executors.newSingleThreadScheduledExecutor();
  private final Multiset<Outage> errors = ConcurrentHashMultiset.create();
  private final Duration oneWay;
  private volatile Outage outage = Outage.NONE;

  ProvidersProxy(Duration roundTrip) throws IOException {
    oneWay = roundTrip.dividedBy(2);
    inBackground(
        () -> {
          while (!listener.isClosed()) {
            Socket node = listener.accept();
            inBackground(() -> serve(node));
          }
        });
  }

  String before(String url) {
    return url.replace(":" + target, ":" + listener.getLocalPort()) + "&sslmode=disable";
  }

  void set(Outage next) throws IOException {
    outage = next;
    if (next == Outage.AT_LOGIN) {
      closeSockets();
    }
  }

  int errorsSent(Outage when) {
    return errors.count(when);
  }

  private void serve(Socket node) throws IOException {
    byte[] login = read(node);
    if (outage != Outage.NONE) {
      try (node) {
        node.getOutputStream().write(ERROR);
      }
      errors.add(Outage.AT_LOGIN);
      return;
    }
    var database = new Socket(InetAddress.getLoopbackAddress(), target);
    for (Socket socket : Set.of(node, database)) {
      sockets.add(socket);
      socket.setTcpNoDelay(true);
    }
    inBackground(() -> carryAnswers(database, node));
    try {
      boolean broken = false;
      for (byte[] piece = login; piece.length > 0; piece = read(node)) {
        broken |= outage == Outage.IN_SESSION;
        if (broken) {
          send(node, ERROR);
          send(node, READY);
          errors.add(Outage.IN_SESSION);
        } else {
          send(database, piece);
        }
      }
    } finally {
      later(database::close);
    }
  }

  private void carryAnswers(Socket database, Socket node) throws IOException {
    try {
      for (byte[] piece = read(database); piece.length > 0; piece = read(database)) {
        send(node, piece);
      }
    } finally {
      later(node::close);
    }
  }

  private void send(Socket to, byte[] piece) {
    later(() -> to.getOutputStream().write(piece));
  }

  private void later(TestWorld.Action action) {
    var unused = wire.schedule(quietly(action), oneWay.toNanos(), TimeUnit.NANOSECONDS);
  }

  private static byte[] read(Socket from) throws IOException {
    byte[] piece = new byte[1 << 16];
    return Arrays.copyOf(piece, Math.max(0, from.getInputStream().read(piece)));
  }

  private static void inBackground(TestWorld.Action work) {
    var thread = new Thread(quietly(work));
    thread.setDaemon(true);
    thread.start();
  }

  private static Runnable quietly(TestWorld.Action work) {
    return () -> {
      try {
        work.run();
      } catch (Exception closed) {
        // That is how every connection ends.
      }
    };
  }

  private void closeSockets() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    closeSockets();
    wire.shutdownNow();
  }
}
