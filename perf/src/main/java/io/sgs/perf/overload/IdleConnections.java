package io.sgs.perf.overload;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.wire.Frames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Crowds that take a connection, and do nothing useful with it. */
final class IdleConnections {
  private static final int FRAME_BYTES = 65_000;
  private static final int SENT_BYTES = 60_000;

  private IdleConnections() {}

  private static List<RawConnection> connect(ClientGroup group) throws IOException {
    var connections = new ArrayList<RawConnection>();
    for (int i = 0; i < group.size; i++) {
      connections.add(group.connect());
    }
    return connections;
  }

  /** Returns false if the server has hung up. */
  private static boolean offer(RawConnection connection, byte[] bytes) {
    try {
      connection.write(bytes);
      return true;
    } catch (IOException dropped) {
      return false;
    }
  }

  static String partial(ClientGroup group) throws IOException {
    Gauges before = group.gauges();
    byte[] most = new byte[SENT_BYTES];
    ByteBuffer.wrap(most).putShort((short) FRAME_BYTES).put((byte) Frames.MESSAGE);
    List<RawConnection> senders = group.logIn(group.size);
    group.restartClock();
    for (int i = 0; i < senders.size(); i++) {
      group.waitOut((double) i / senders.size());
      offer(senders.get(i), most);
    }
    long fit = Math.min(group.size - 1, before.heapLimit() / 8 / SENT_BYTES);
    Gauges after =
        group.await(
            "unfinished frames to be shed", now -> now.sessions() - before.sessions() <= fit);
    return "all but %d dropped after %.1f s"
        .formatted(after.sessions() - before.sessions(), group.seconds());
  }

  static String drip(ClientGroup group) throws IOException {
    List<RawConnection> dripping = connect(group);
    byte[] drop = {Frames.LOGIN};
    while (!dripping.isEmpty()) {
      if (group.seconds() > (double) RawConnection.PATIENCE.toSeconds()) {
        throw new LoadFailure(dripping.size() + " connections still drip after a minute.");
      }
      long start = System.nanoTime();
      dripping.removeIf(connection -> !offer(connection, drop));
      if (!dripping.isEmpty()) {
        Uninterruptibles.sleepUninterruptibly(
            Duration.ofSeconds(1).minusNanos(System.nanoTime() - start));
      }
    }
    return "all dropped after %.1f s".formatted(group.seconds());
  }

  static String silent(ClientGroup group) throws IOException {
    for (RawConnection connection : connect(group)) {
      if (connection.channel.socket().getInputStream().read() >= 0) {
        throw new LoadFailure("The server spoke to a connection that had not logged in.");
      }
    }
    return "all dropped after %.1f s".formatted(group.seconds());
  }

  static String logins(ClientGroup group) throws IOException {
    var waiting = new ArrayList<RawConnection>();
    for (int i = 0; i < group.size; i++) {
      waiting.add(group.connect());
      waiting.get(i).write(RawConnection.login(ClientGroup.newName(), "guess"));
    }
    group.restartClock();
    int refused = 0;
    do {
      if (waiting.get(refused++).read().opcode() != Frames.REFUSED) {
        throw new LoadFailure("A wrong password was accepted.");
      }
    } while (refused < waiting.size() && group.hasTime());
    return "%d answered; the rest waited until they left".formatted(refused);
  }

  static String full(ClientGroup group) throws IOException {
    // In runs that the server has room to refuse.
    for (int admitted = 0; admitted <= group.size; ) {
      var run = new ArrayList<RawConnection>();
      for (int i = 0; i < 100; i++) {
        run.add(group.connect());
        run.get(i).write(RawConnection.login(ClientGroup.newName(), ""));
      }
      for (RawConnection connection : run) {
        RawConnection.Frame answer = connection.read();
        if (answer.opcode() != Frames.ACCEPTED) {
          group.restartClock();
          group.waitOutTheTime();
          return "%d admitted, then: %s".formatted(admitted, answer.reason());
        }
        admitted++;
      }
    }
    throw new LoadFailure(
        "The server had room for all. Give more --clients, or -Dsgs.net.connections.max.");
  }
}
