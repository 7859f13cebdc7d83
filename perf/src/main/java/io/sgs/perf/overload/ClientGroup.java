package io.sgs.perf.overload;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** The connections of one case's culprits. They are all reset when it ends. */
final class ClientGroup implements AutoCloseable {
  private static final AtomicInteger NAMES = new AtomicInteger();

  final int size;
  final Duration duration;
  private final ServerProcess server;
  private final List<RawConnection> connections = new ArrayList<>();
  private long startNanos = System.nanoTime();

  ClientGroup(ServerProcess server, int size, Duration duration) {
    this.server = server;
    this.size = size;
    this.duration = duration;
  }

  static String newName() {
    return "player-" + NAMES.incrementAndGet();
  }

  RawConnection connect() throws IOException {
    var connection = new RawConnection(server.port(), connections.size());
    connections.add(connection);
    return connection;
  }

  List<RawConnection> logIn(int count) throws IOException {
    var players = new ArrayList<RawConnection>();
    for (int i = 0; i < count; i++) {
      players.add(connect());
      players.get(i).write(RawConnection.login(newName(), ""));
    }
    for (RawConnection player : players) {
      player.expectWelcome();
    }
    return players;
  }

  /** Counts the duration from now. */
  void restartClock() {
    startNanos = System.nanoTime();
  }

  double seconds() {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  boolean hasTime() {
    return System.nanoTime() - startNanos < duration.toNanos();
  }

  void waitOutTheTime() {
    waitOut(1);
  }

  /** Waits until that share of the duration has passed. */
  void waitOut(double share) {
    long dueNanos = startNanos + (long) (share * (double) duration.toNanos());
    Uninterruptibles.sleepUninterruptibly(Duration.ofNanos(dueNanos - System.nanoTime()));
  }

  Gauges gauges() {
    synchronized (server) {
      return server.read();
    }
  }

  /** Waits until the server's gauges show something. */
  Gauges await(String what, Predicate<Gauges> condition) {
    long deadline = System.nanoTime() + RawConnection.PATIENCE.toNanos();
    for (Gauges now = gauges(); ; now = gauges()) {
      if (condition.test(now)) {
        return now;
      }
      if (System.nanoTime() - deadline > 0) {
        throw new LoadFailure(
            "Waited a minute for %s. The server has %d sessions and %d open files."
                .formatted(what, now.sessions(), now.files()));
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
    }
  }

  @Override
  public void close() throws IOException {
    for (RawConnection connection : connections) {
      connection.close();
    }
  }
}
