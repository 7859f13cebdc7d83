package io.sgs.perf.overload;

import io.sgs.perf.overload.AbusedGame.Move;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerKind;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.server.ServerSpec;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;

/** One server that goes through cases in turn, while bystanders change their stored scores. */
public final class OverloadTrial implements AutoCloseable {
  private static final int BYSTANDERS = 10;
  private static final int MOVES_PER_SECOND = 20;
  private static final int READINGS_PER_SECOND = 2;

  /** Files that the store may have opened meanwhile. */
  private static final int NEW_FILES = 50;

  private static final long MOST_LOGGED_BYTES = 2 << 20;

  /**
   * What a case did to the server.
   *
   * @param peak the highest of each gauge, with garbage counted in the heap
   * @param recovery from the culprits' leaving until their sessions and sockets were gone, and a
   *     newcomer had played
   */
  public record Result(
      String culprits,
      Duration p99,
      Duration max,
      Gauges peak,
      Duration recovery,
      long liveHeapAfter,
      long loggedBytes) {}

  private final AtomicLong loggedBytes = new AtomicLong();
  private final ServerProcess server;
  private volatile Gauges peak;

  public OverloadTrial(
      Map<String, String> settings, List<String> jvmOptions, Path folder, Consumer<String> log) {
    var all = new HashMap<>(settings);
    all.put("sgs.app.name", "Overload");
    all.put("sgs.app.listener", AbusedGame.class.getName());
    all.put("sgs.app.authenticators", AbusedGame.SlowAuthenticator.class.getName());
    all.put("sgs.net.address", InetAddress.getLoopbackAddress().getHostAddress());
    all.put("sgs.net.port", "0");
    var spec = new ServerSpec(ServerKind.SGS, null, ServerSpec.NO_BASELINE, null, all, jvmOptions);
    server =
        new ServerProcess(
            spec, folder, log.andThen(line -> loggedBytes.addAndGet(line.length() + 1L)));
    peak = server.read();
  }

  /** Throws {@link LoadFailure} if anyone is served wrongly, or the server does not recover. */
  public Result run(Case abuse, int clients, Duration duration, int leastPercentOfPeak) {
    var playing = new ArrayList<Pacer>();
    try (var bystanders = new ClientGroup(server, BYSTANDERS, duration)) {
      bystanders.await("the last case's players to leave", now -> now.sessions() == 0);
      for (RawConnection connection : bystanders.logIn(BYSTANDERS)) {
        connection.send(Move.PLAY, 0).expectScore(1);
        playing.add(
            new Pacer(
                "A bystander",
                MOVES_PER_SECOND,
                count -> connection.send(Move.PLAY, 0).expectScore(count + 1)));
      }
      Gauges before = bystanders.gauges();
      peak = before;
      loggedBytes.set(0);
      String culprits;
      long leftNanos;
      try (var watching =
          new Pacer("The monitor", READINGS_PER_SECOND, count -> notePeak(bystanders))) {
        try (var group = new ClientGroup(server, clients, duration)) {
          culprits = abuse.inflict(group, leastPercentOfPeak);
          notePeak(bystanders);
          leftNanos = System.nanoTime();
        }
        bystanders.await(
            "the server to recover",
            now ->
                now.sessions() <= before.sessions() && now.files() <= before.files() + NEW_FILES);
        bystanders.logIn(1).get(0).send(Move.PLAY, 0).expectScore(1);
        leftNanos = System.nanoTime() - leftNanos;
      }
      return judge(culprits, playing, Duration.ofNanos(leftNanos));
    } catch (IOException failure) {
      if (server.process().isExiting()) {
        server.process().awaitAnswer(); // throws, with its last words
      }
      throw new LoadFailure("A connection failed: " + failure, failure);
    } finally {
      playing.forEach(Pacer::stopSoon);
    }
  }

  private synchronized void notePeak(ClientGroup group) {
    peak = peak.max(group.gauges());
  }

  private Result judge(String culprits, List<Pacer> bystanders, Duration recovery) {
    var nanos = new Histogram(2);
    bystanders.forEach(Pacer::stopSoon);
    bystanders.forEach(bystander -> nanos.add(bystander.finish()));
    if (loggedBytes.get() > MOST_LOGGED_BYTES) {
      throw new LoadFailure("The server logged " + loggedBytes + " bytes.");
    }
    return new Result(
        culprits,
        Duration.ofNanos(nanos.getValueAtPercentile(99)),
        Duration.ofNanos(nanos.getMaxValue()),
        peak,
        recovery,
        server.readLive().heap(),
        loggedBytes.get());
  }

  @Override
  public void close() {
    server.close();
  }
}
