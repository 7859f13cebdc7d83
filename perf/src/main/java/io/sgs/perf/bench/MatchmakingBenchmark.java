package io.sgs.perf.bench;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.sgs.matchmaking.Match;
import io.sgs.matchmaking.MatchQueue;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A queue of duels in which nobody suits anybody else. Newcomers arrive at a steady rate, each
 * suits one random ticket, and each match is replaced by a ticket like the one that it took. Read
 * {@code p99Millis}, from when a newcomer was due until its match is durable, and {@code
 * ticketMicros}, the processor time of the server's threads for each ticket.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 3)
@Measurement(iterations = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xmx2g", "-XX:MaxNewSize=48m"})
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class MatchmakingBenchmark {
  private static final int FILL_AT_ONCE = 500;
  private static final Map<String, CompletableFuture<Long>> matchedAtNanos =
      new ConcurrentHashMap<>();

  @Param({"1000", "100000"})
  public int waiting;

  /**
   * Whether the queue knows who suits whom from {@code ratingGap}, or only from {@code accepts}.
   */
  @Param({"ratingGap"})
  public String rule;

  @Param({"500"})
  public int perSecond;

  @Param({"5"})
  public int seconds;

  private BenchServer server;
  private int newcomers;

  record Skill(int level, boolean rated) implements Serializable {}

  public static final class Game extends RecordGame {
    private static final long serialVersionUID = 1;

    @Override
    protected void declare(Api api) {
      api.include(DUELS);
    }
  }

  private static final MatchQueue<Skill> DUELS =
      new MatchQueue<>("duels", 1, 1) {
        @Override
        protected double rating(Skill skill) {
          return skill.rated ? skill.level : 0;
        }

        @Override
        protected double ratingGap(Skill skill, Duration waited) {
          return 0.5;
        }

        @Override
        protected boolean accepts(Skill mine, Skill theirs, Duration waited) {
          return mine.level == theirs.level;
        }

        @Override
        protected void matched(Match<Skill> match) {
          List<String> players = match.players();
          BenchServer.afterCommit(() -> players.forEach(MatchmakingBenchmark::noteMatched));
          Skill skill = match.teams().get(0).tickets().get(0).details();
          enqueue("waiter-" + skill.level, skill);
        }
      };

  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Outcome {
    public double p99Millis;
    public double ticketMicros;
  }

  @Setup
  public void fill() throws Exception {
    server = new BenchServer(Map.of("sgs.app.listener", Game.class.getName()));
    for (int first = 0; first < waiting; first += FILL_AT_ONCE) {
      int[] levels = IntStream.range(first, Math.min(waiting, first + FILL_AT_ONCE)).toArray();
      server.run(() -> Arrays.stream(levels).forEach(level -> enqueue("waiter-" + level, level)));
    }
  }

  @TearDown
  public void stop() {
    server.close();
  }

  @Benchmark
  public void match(Outcome outcome) throws Exception {
    var waits = new ArrayList<CompletableFuture<Long>>();
    long cpuNanos = BenchServer.serverCpuNanos();
    long startNanos = System.nanoTime();
    for (int i = 0; i < perSecond * seconds; i++) {
      long dueNanos = startNanos + SECONDS.toNanos(i) / perSecond;
      LockSupport.parkNanos(dueNanos - System.nanoTime());
      String player = "newcomer-" + ++newcomers;
      // A prime stride visits every level before it comes back to one.
      int level = (int) (7919L * newcomers % waiting);
      var matched = new CompletableFuture<Long>();
      matchedAtNanos.put(player, matched);
      waits.add(matched.thenApply(nanos -> nanos - dueNanos).orTimeout(10, TimeUnit.MINUTES));
      server.run(() -> enqueue(player, level));
    }
    long[] sorted = waits.stream().mapToLong(CompletableFuture::join).sorted().toArray();
    outcome.p99Millis = sorted[sorted.length * 99 / 100] / 1e6;
    outcome.ticketMicros = (BenchServer.serverCpuNanos() - cpuNanos) / 1e3 / (2 * sorted.length);
  }

  private void enqueue(String player, int level) {
    DUELS.enqueue(player, new Skill(level, rule.equals("ratingGap")));
  }

  private static void noteMatched(String player) {
    CompletableFuture<Long> matched = matchedAtNanos.remove(player);
    if (matched != null) {
      matched.complete(System.nanoTime());
    }
  }
}
