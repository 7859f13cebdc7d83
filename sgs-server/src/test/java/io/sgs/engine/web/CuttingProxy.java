package io.sgs.engine.web;

import io.sgs.engine.net.Events;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HexFormat;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Passes TCP connections on to a port of this machine, and breaks them in various ways. */
public final class CuttingProxy implements AutoCloseable {
  /** Each piece that a client sent, in hex. */
  public final Events fromClients = new Events();

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final Set<Socket> silenced = ConcurrentHashMap.newKeySet();
  private volatile int target;
  private volatile Random cuts;

  public CuttingProxy(int target) throws IOException {
    this.target = target;
    inBackground(this::accept);
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** Later connections go there. With 0 they are closed at once. */
  public void leadTo(int port) {
    target = port;
  }

  /** Ends each connection at a random byte of either direction, often one of the first. */
  public void startCutting(long seed) {
    cuts = new Random(seed);
    cutAll();
  }

  void stopCutting() {
    cuts = null;
    cutAll();
  }

  public void cutAll() {
    sockets.forEach(this::close);
  }

  /** The present connections stay open, and carry nothing more. */
  void silence() {
    silenced.addAll(sockets);
  }

  private void accept() {
    try {
      while (true) {
        join(listener.accept());
      }
    } catch (IOException closed) {
      cutAll();
    }
  }

  private void join(Socket client) {
    sockets.add(client);
    int port = target;
    if (port == 0) {
      close(client);
      return;
    }
    try {
      Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
      sockets.add(server);
      long up = allowance();
      long down = allowance();
      inBackground(() -> copy(client, server, up, fromClients));
      inBackground(() -> copy(server, client, down, null));
    } catch (IOException serverIsDown) {
      close(client);
    }
  }

  private long allowance() {
    Random random = cuts;
    return random == null ? Long.MAX_VALUE : random.nextInt(random.nextInt(6) == 0 ? 300 : 6000);
  }

  private void copy(Socket from, Socket to, long allowedBytes, Events tap) {
    byte[] piece = new byte[8192];
    try {
      to.setTcpNoDelay(true);
      for (long left = allowedBytes; left > 0; ) {
        int length = from.getInputStream().read(piece, 0, (int) Math.min(piece.length, left));
        if (length < 0) {
          break;
        }
        if (!silenced.contains(from)) {
          to.getOutputStream().write(piece, 0, length);
          left -= length;
        }
        if (tap != null) {
          tap.add(HexFormat.of().formatHex(piece, 0, length));
        }
      }
    } catch (IOException cut) {
      // It ends as any connection does.
    }
    close(from);
    if (!silenced.contains(to)) {
      close(to);
    }
  }

  private void close(Socket socket) {
    sockets.remove(socket);
    try {
      socket.close();
    } catch (IOException gone) {
      // That is what was wanted.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cutAll();
  }

  private static void inBackground(Runnable work) {
    var thread = new Thread(work, "cutting-proxy");
    thread.setDaemon(true);
    thread.start();
  }
}
