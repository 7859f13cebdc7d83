package io.sgs.perf.bench;

import static java.util.Objects.requireNonNull;

import io.sgs.leaderboards.Leaderboard;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The processor time that the server's threads spend on a transaction that finds a random player's
 * rank, or gives one a random score, on a small leaderboard and on a large one. Both are in the
 * cache. Read {@code rankMicros} and {@code submitMicros}, which JMH would add up over several
 * measured iterations.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 1, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx6g")
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class LeaderboardBenchmark {
  private static final Leaderboard BOARD = Leaderboard.of("bench", Leaderboard.Scoring.LATEST);
  private static final int FILLED_AT_ONCE = 20_000;

  @Param({"1000", "1000000"})
  public int players;

  private final Random random = new Random(1);
  private BenchServer server;

  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Costs {
    public double rankMicros;
    public double submitMicros;

    @Setup(Level.Iteration)
    public void reset() {
      rankMicros = 0;
      submitMicros = 0;
    }
  }

  @Setup
  public void fill() throws Exception {
    server = new BenchServer(BenchServer.NO_STAND_INS);
    inSlices(this::submit);
    inSlices(LeaderboardBenchmark::rank);
  }

  @TearDown
  public void stop() {
    server.close();
  }

  @Benchmark
  public void rankAndSubmit(Costs costs) {
    costs.rankMicros = server.medianCpuMicros(step -> rank(random.nextInt(players)));
    costs.submitMicros = server.medianCpuMicros(step -> submit(random.nextInt(players)));
  }

  private void inSlices(IntConsumer action) throws Exception {
    for (int first = 0; first < players; first += FILLED_AT_ONCE) {
      int from = first;
      int to = Math.min(players, first + FILLED_AT_ONCE);
      server.run(() -> IntStream.range(from, to).forEach(action));
    }
  }

  private static void rank(int player) {
    requireNonNull(BOARD.current().standingOf("player-" + player));
  }

  private void submit(int player) {
    BOARD.submit("player-" + player, random.nextInt(1_000_000));
  }
}
