package io.sgs.perf.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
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
 * The processor time that the server's threads spend on a transaction of one operation on a random
 * entry, in a small collection and in a large one. Both are in the cache. Read {@code findMicros}
 * and {@code changeMicros}, which JMH would add up over several measured iterations.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 1, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx6g")
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class CollectionSizeBenchmark {
  private static final int BATCH = 2000;
  private static final int BATCHES = 50;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  @Param public StoredCollection collection;

  @Param({"1000", "1000000"})
  public int entries;

  private final Random random = new Random(1);
  private BenchServer server;
  private int place;

  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Costs {
    public double findMicros;
    public double changeMicros;

    @Setup(Level.Iteration)
    public void reset() {
      findMicros = 0;
      changeMicros = 0;
    }
  }

  @Setup
  public void fill() throws Exception {
    // A stand-in for a worker would take its processor time along when it ended.
    server = new BenchServer(Map.of("sgs.task.stuck.max", "0"));
    collection.create(server, entries);
    collection.load(server, entries);
  }

  @TearDown
  public void stop() throws IOException {
    server.close();
  }

  @Benchmark
  public void findAndChange(Costs costs) {
    costs.findMicros = medianMicros(step -> collection.find(random.nextInt(entries)));
    costs.changeMicros = medianMicros(this::addOrRemove);
  }

  private void addOrRemove(int step) {
    if (step % 2 == 0 && collection == StoredCollection.DEQUE) {
      StoredCollection.copyFirstToBack();
    } else if (step % 2 == 0) {
      place = random.nextInt(entries);
      collection.addBeside(place);
    } else {
      collection.removeBeside(place);
    }
  }

  private double medianMicros(IntConsumer transaction) {
    var nanos = new long[BATCHES];
    for (int i = 0; i < BATCHES; i++) {
      long before = serverCpuNanos();
      server.run(List.of(transaction), BATCH);
      nanos[i] = serverCpuNanos() - before;
    }
    Arrays.sort(nanos);
    return nanos[BATCHES / 2] / 1000.0 / BATCH;
  }

  private static long serverCpuNanos() {
    long total = 0;
    for (ThreadInfo thread : THREADS.getThreadInfo(THREADS.getAllThreadIds())) {
      if (thread != null && thread.getThreadName().startsWith("sgs-")) {
        total += THREADS.getThreadCpuTime(thread.getThreadId());
      }
    }
    return total;
  }
}
