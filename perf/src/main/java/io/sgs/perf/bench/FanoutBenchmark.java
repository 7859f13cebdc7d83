package io.sgs.perf.bench;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.sgs.perf.game.FanoutGame;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time per delivery of a broadcast, from the sender's inbox to each member's link. A channel of
 * one, where each delivery pays for a whole transaction, is the baseline.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
public class FanoutBenchmark {
  private static final int DELIVERIES = 19_000;
  private static final int MAX_IN_FLIGHT = 100;

  @Param({"1", "10", "190", "19000"})
  public int members;

  private @Nullable RunningGame server;

  @Setup
  public void start() {
    checkArgument(DELIVERIES % members == 0, "members must divide %s.", DELIVERIES);
    server = new RunningGame(FanoutGame.class, false, members);
    server.exchange(
        members, players -> players.forEach(player -> player.message(new byte[Integer.BYTES])));
  }

  @TearDown
  public void stop() {
    requireNonNull(server).close();
  }

  @Benchmark
  @OperationsPerInvocation(DELIVERIES)
  public void delivery() {
    RunningGame running = requireNonNull(server);
    for (int left = DELIVERIES / members; left > 0; left -= MAX_IN_FLIGHT) {
      int broadcasts = Math.min(left, MAX_IN_FLIGHT);
      running.exchange(
          broadcasts * members,
          players -> {
            for (int i = 0; i < broadcasts; i++) {
              players.get(0).channelMessage(running.channelId(), new byte[32]);
            }
          });
    }
  }
}
