package io.sgs.perf.bench;

import java.util.Random;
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
    server = new BenchServer(BenchServer.NO_STAND_INS);
    collection.create(server, entries);
    collection.load(server, entries);
  }

  @TearDown
  public void stop() {
    server.close();
  }

  @Benchmark
  public void findAndChange(Costs costs) {
    costs.findMicros = server.medianCpuMicros(step -> collection.find(random.nextInt(entries)));
    costs.changeMicros = server.medianCpuMicros(this::addOrRemove);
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
}
