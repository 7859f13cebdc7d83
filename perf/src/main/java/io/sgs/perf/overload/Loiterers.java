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
final class Loiterers {
  private static final int FRAME_BYTES = 65_000;
  private static final int SENT_BYTES = 60_000;

  private Loiterers() {}

  private static List<Wire> connect(Mob mob) throws IOException {
    var wires = new ArrayList<Wire>();
    for (int i = 0; i < mob.size; i++) {
      wires.add(mob.connect());
    }
    return wires;
  }

  /** Returns false if the server has hung up. */
  private static boolean offer(Wire wire, byte[] bytes) {
    try {
      wire.write(bytes);
      return true;
    } catch (IOException dropped) {
      return false;
    }
  }

  static String partial(Mob mob) throws IOException {
    Gauges before = mob.gauges();
    byte[] most = new byte[SENT_BYTES];
    ByteBuffer.wrap(most).putShort((short) FRAME_BYTES).put((byte) Frames.MESSAGE);
    List<Wire> senders = mob.logIn(mob.size);
    mob.restartClock();
    for (int i = 0; i < senders.size(); i++) {
      mob.waitOut((double) i / senders.size());
      offer(senders.get(i), most);
    }
    long fit = Math.min(mob.size - 1, before.heapLimit() / 8 / SENT_BYTES);
    Gauges after =
        mob.await("unfinished frames to be shed", now -> now.sessions() - before.sessions() <= fit);
    return "all but %d dropped after %.1f s"
        .formatted(after.sessions() - before.sessions(), mob.seconds());
  }

  static String drip(Mob mob) throws IOException {
    List<Wire> dripping = connect(mob);
    byte[] drop = {Frames.LOGIN};
    while (!dripping.isEmpty()) {
      if (mob.seconds() > (double) Wire.PATIENCE.toSeconds()) {
        throw new LoadFailure(dripping.size() + " connections still drip after a minute.");
      }
      long start = System.nanoTime();
      dripping.removeIf(wire -> !offer(wire, drop));
      if (!dripping.isEmpty()) {
        Uninterruptibles.sleepUninterruptibly(
            Duration.ofSeconds(1).minusNanos(System.nanoTime() - start));
      }
    }
    return "all dropped after %.1f s".formatted(mob.seconds());
  }

  static String silent(Mob mob) throws IOException {
    for (Wire wire : connect(mob)) {
      if (wire.channel.socket().getInputStream().read() >= 0) {
        throw new LoadFailure("The server spoke to a connection that had not logged in.");
      }
    }
    return "all dropped after %.1f s".formatted(mob.seconds());
  }

  static String logins(Mob mob) throws IOException {
    var waiting = new ArrayList<Wire>();
    for (int i = 0; i < mob.size; i++) {
      waiting.add(mob.connect());
      waiting.get(i).write(Wire.login(Mob.newName(), "guess"));
    }
    mob.restartClock();
    int refused = 0;
    do {
      if (waiting.get(refused++).read().opcode() != Frames.REFUSED) {
        throw new LoadFailure("A wrong password was accepted.");
      }
    } while (refused < waiting.size() && mob.hasTime());
    return "%d answered; the rest waited until they left".formatted(refused);
  }

  static String full(Mob mob) throws IOException {
    // In runs that the server has room to refuse.
    for (int admitted = 0; admitted <= mob.size; ) {
      var run = new ArrayList<Wire>();
      for (int i = 0; i < 100; i++) {
        run.add(mob.connect());
        run.get(i).write(Wire.login(Mob.newName(), ""));
      }
      for (Wire wire : run) {
        Wire.Frame answer = wire.read();
        if (answer.opcode() != Frames.ACCEPTED) {
          mob.restartClock();
          mob.waitOutTheTime();
          return "%d admitted, then: %s".formatted(admitted, answer.reason());
        }
        admitted++;
      }
    }
    throw new LoadFailure(
        "The server had room for all. Give more --clients, or -Dsgs.net.connections.max.");
  }
}
