package io.sgs.perf.bench;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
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
 * What a transaction of one operation on a random entry costs, commit included, in a small
 * collection and in a large one. Both are in the cache.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(CollectionSizeBenchmark.BATCH)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 2, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx4g")
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class CollectionSizeBenchmark {
  static final int BATCH = 2000;

  @Param public StoredCollection collection;

  @Param({"1000", "1000000"})
  public int entries;

  private final Random random = new Random(1);
  private BenchServer server;

  @Setup
  public void fill() throws Exception {
    server = new BenchServer(Map.of());
    collection.create(server, entries);
    collection.load(server, entries);
  }

  @TearDown
  public void stop() throws IOException {
    server.close();
  }

  @Benchmark
  public long find() {
    return run(step -> collection.find(random.nextInt(entries)));
  }

  @Benchmark
  public long addOrRemove() {
    int[] places = random.ints(BATCH / 2, 0, entries).toArray();
    return run(
        step -> {
          if (step % 2 == 0) {
            collection.addBeside(places[step / 2]);
          } else {
            collection.removeBeside(places[step / 2]);
          }
        });
  }

  private long run(IntConsumer transaction) {
    return server.run(List.of(transaction), BATCH);
  }
}
