package io.sgs.perf.bench;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One transaction that creates very many objects, while a bystander writes every millisecond. The
 * baseline has a time limit that the transaction never meets, and so is exactly one attempt.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2)
@Measurement(iterations = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xmx2g", "-XX:MaxNewSize=48m"})
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class LargeTransactionBenchmark {
  private static final long PAUSE_NANOS = 1_000_000;

  @Param("500000")
  public int objects;

  @Param({"100 ms", "5 m"})
  public String timeLimit;

  private BenchServer server;

  private static final class Thing implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    long value;
  }

  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Outcome {
    public long attempts;
    public double longestWaitMillis;
  }

  @Setup(Level.Iteration)
  public void start() throws Exception {
    server = new BenchServer(Map.of("sgs.task.timeout", timeLimit));
    server.run(() -> AppContext.getDataManager().setBinding("score", new Thing()));
  }

  @TearDown(Level.Iteration)
  public void stop() {
    server.close();
  }

  @Benchmark
  public void create(Outcome outcome) throws Exception {
    IntConsumer large =
        unused -> {
          for (int i = 0; i < objects; i++) {
            AppContext.getDataManager().createReference(new Thing());
          }
        };
    var attempts =
        CompletableFuture.supplyAsync(
            () -> server.run(List.of(large), 1), task -> new Thread(task).start());
    long longestNanos = 0;
    while (!attempts.isDone()) {
      long start = System.nanoTime();
      server.run(() -> ((Thing) AppContext.getDataManager().getBinding("score")).value++);
      longestNanos = Math.max(longestNanos, System.nanoTime() - start);
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    outcome.attempts = attempts.join();
    outcome.longestWaitMillis = longestNanos / 1e6;
  }
}
