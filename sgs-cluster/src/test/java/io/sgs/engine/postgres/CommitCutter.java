package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sgs.engine.testing.TestWorld;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Stands before a database, and cuts the connection that first carries a given text to it. */
final class CommitCutter implements AutoCloseable {
  enum When {
    /** The database never sees the commit. */
    BEFORE,
    /** The database has committed, and its answer is dropped. */
    AFTER,
    /** The database gets the commit only at {@link #deliverLate}. */
    DELAYED
  }

  /** ReadyForQuery, outside a transaction. */
  private static final String READY = "Z\0\0\0\5I";

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final int target;
  private final String text;
  private final When when;
  private final AtomicBoolean cut = new AtomicBoolean();
  private final CompletableFuture<Void> late = new CompletableFuture<>();
  private final CompletableFuture<String> droppedAnswer = new CompletableFuture<>();

  CommitCutter(int target, String text, When when) throws IOException {
    this.target = target;
    this.text = text;
    this.when = when;
    inBackground(
        () -> {
          while (!listener.isClosed()) {
            join(listener.accept());
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  boolean hasCut() {
    return cut.get();
  }

  /** Returns once the database has answered. */
  void deliverLate() {
    late.complete(null);
    droppedAnswer.join();
  }

  private void join(Socket node) throws IOException {
    var database = new Socket(InetAddress.getLoopbackAddress(), target);
    for (Socket socket : List.of(node, database)) {
      sockets.add(socket);
      socket.setTcpNoDelay(true);
    }
    var doomed = new AtomicBoolean();
    inBackground(() -> carryRequests(node, database, doomed));
    inBackground(() -> carryAnswers(database, node, doomed));
  }

  private void carryRequests(Socket node, Socket database, AtomicBoolean doomed)
      throws IOException {
    String inHex = HexFormat.of().formatHex(text.getBytes(ISO_8859_1));
    try (database) {
      for (String piece = read(node); !piece.isEmpty(); piece = read(node)) {
        if ((piece.contains(text) || piece.contains(inHex)) && !cut.getAndSet(true)) {
          doomed.set(true);
          if (when == When.BEFORE) {
            return;
          } else if (when == When.DELAYED) {
            node.close();
            late.join();
            write(database, piece);
            droppedAnswer.join();
            return;
          }
        }
        write(database, piece);
      }
    }
  }

  private void carryAnswers(Socket database, Socket node, AtomicBoolean doomed) throws IOException {
    try (node) {
      for (String piece = read(database); !piece.isEmpty(); piece = read(database)) {
        if (!doomed.get()) {
          write(node, piece);
        } else if (piece.endsWith(READY)) {
          droppedAnswer.complete(piece);
          return;
        }
      }
    }
  }

  private static String read(Socket from) throws IOException {
    byte[] piece = new byte[1 << 16];
    return new String(piece, 0, Math.max(0, from.getInputStream().read(piece)), ISO_8859_1);
  }

  private static void write(Socket to, String piece) throws IOException {
    to.getOutputStream().write(piece.getBytes(ISO_8859_1));
  }

  private static void inBackground(TestWorld.Action work) {
    var thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (Exception closed) {
                // That is how every connection ends.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
