package io.sgs.perf.bench;

import static java.util.Objects.requireNonNull;

import io.sgs.perf.game.EchoGame;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.game.UpdateGame;
import io.sgs.protocol.SessionInput;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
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
 * A message's way from inbox to outbox on all workers, with no socket and no disk. The echo, which
 * writes nothing, is the baseline of the others.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
public class TransactionBenchmark {
  private static final int PLAYERS = 64;
  private static final int IN_FLIGHT = 32;
  private static final int ACCOUNTS = 1000;

  public enum Work {
    ECHO,
    UPDATE,
    TRANSFER
  }

  @Param public Work work = Work.ECHO;

  private final SplittableRandom random = new SplittableRandom(1);
  private @Nullable RunningGame server;

  @Setup
  public void start() {
    var game =
        switch (work) {
          case ECHO -> EchoGame.class;
          case UPDATE -> UpdateGame.class;
          case TRANSFER -> TransferGame.class;
        };
    server = new RunningGame(game, false, PLAYERS);
  }

  @TearDown
  public void stop() {
    requireNonNull(server).close();
  }

  @Benchmark
  @OperationsPerInvocation(PLAYERS * IN_FLIGHT)
  public void transaction() {
    requireNonNull(server).exchange(PLAYERS * IN_FLIGHT, players -> players.forEach(this::speak));
  }

  /** The other games treat a transfer as any other bytes. */
  private void speak(SessionInput player) {
    for (int i = 0; i < IN_FLIGHT; i++) {
      ByteBuffer request = ByteBuffer.allocate(32).put(TransferGame.TRANSFER);
      player.message(
          request
              .putInt(random.nextInt(ACCOUNTS))
              .putInt(random.nextInt(ACCOUNTS))
              .putInt(1)
              .array());
    }
  }
}
