package io.sgs.perf.bench;

import io.sgs.perf.game.TypedGame;
import io.sgs.records.SimpleRecordClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;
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
 * How long a player waits to change an entry of a large mirrored map: while a newcomer takes its
 * snapshot, and then for as long again in calm. The player asks every millisecond, and each request
 * is timed from when it was due. The clients share the server's JVM, and so its collector.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 4)
@Measurement(iterations = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xmx2g", "-XX:MaxNewSize=48m"})
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class SnapshotBenchmark {
  private static final long PERIOD_NANOS = 1_000_000;

  @Param("100000")
  public int entries;

  private final Random random = new Random(1);
  private MirroredField field;
  private SimpleRecordClient player;
  private int newcomers;

  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Millis {
    public double snapshot;
    public double duringP50;
    public double duringP99;
    public double duringMax;
    public double calmP50;
    public double calmP99;
    public double calmMax;
  }

  @Setup(Level.Trial)
  public void fill() throws Exception {
    field = new MirroredField(entries, Map.of("sgs.task.timeout", "100 ms"));
    player = field.logIn("player");
  }

  @TearDown(Level.Trial)
  public void stop() throws IOException {
    field.close();
  }

  @Benchmark
  public void snapshot(Millis millis) {
    long start = System.nanoTime();
    String name = "newcomer-" + newcomers++;
    var subscribed = CompletableFuture.supplyAsync(() -> field.subscribe(name, entries));
    Histogram during = playUntil(subscribed);
    long tookNanos = System.nanoTime() - start;
    subscribed.join().logout(false);
    Histogram calm =
        playUntil(
            new CompletableFuture<>().completeOnTimeout(true, tookNanos, TimeUnit.NANOSECONDS));
    millis.snapshot = tookNanos / 1e6;
    millis.duringP50 = during.getValueAtPercentile(50) / 1e6;
    millis.duringP99 = during.getValueAtPercentile(99) / 1e6;
    millis.duringMax = during.getMaxValue() / 1e6;
    millis.calmP50 = calm.getValueAtPercentile(50) / 1e6;
    millis.calmP99 = calm.getValueAtPercentile(99) / 1e6;
    millis.calmMax = calm.getMaxValue() / 1e6;
  }

  private Histogram playUntil(CompletableFuture<?> end) {
    var nanos = new ConcurrentHistogram(2);
    var answers = new ArrayList<CompletableFuture<?>>();
    for (long next = System.nanoTime(); !end.isDone(); next += PERIOD_NANOS) {
      long due = next;
      while (System.nanoTime() - due < 0) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      var move = new TypedGame.Move(random.nextInt(entries), random.nextInt());
      answers.add(player.request(move).thenRun(() -> nanos.recordValue(System.nanoTime() - due)));
    }
    answers.forEach(MirroredField::await);
    return nanos;
  }
}
