package io.sgs.perf.bench;

import java.util.ArrayList;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * How often writers of one collection retry: divide {@code retries} by {@code commits}. Eight
 * writers add and remove keys of their own, or set a list's indexes; two work a deque's ends.
 */
@State(Scope.Benchmark)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 1, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class CollectionConflictBenchmark {
  private static final int WRITERS = 8;
  private static final int BATCH = 200;

  @Param public StoredCollection collection;

  @Param({"1000", "100000"})
  public int entries;

  /** A pause before each commit makes all writers overlap, as they would with a core each. */
  @Param({"0", "200"})
  public int pauseMicros;

  private final Random random = new Random(1);
  private BenchServer server;

  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Counts {
    public long commits;
    public long retries;

    @Setup(Level.Iteration)
    public void reset() {
      commits = 0;
      retries = 0;
    }
  }

  @Setup
  public void fill() throws Exception {
    server = new BenchServer(Map.of("sgs.task.threads", Integer.toString(WRITERS)));
    collection.create(server, entries);
  }

  @TearDown
  public void stop() {
    server.close();
  }

  @Benchmark
  public void write(Counts counts) {
    var writers = new ArrayList<IntConsumer>();
    for (int i = 0; i < (collection == StoredCollection.DEQUE ? 2 : WRITERS); i++) {
      int writer = i;
      int[] own = random.ints(BATCH, 0, entries / WRITERS).map(n -> n * WRITERS + writer).toArray();
      writers.add(
          step -> {
            write(writer, own, step);
            LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(pauseMicros));
          });
    }
    long commits = (long) writers.size() * BATCH;
    counts.retries += server.run(writers, BATCH) - commits;
    counts.commits += commits;
  }

  private void write(int writer, int[] own, int step) {
    if (collection == StoredCollection.LIST) {
      StoredCollection.list().set(own[step], (long) step);
    } else if ((collection == StoredCollection.DEQUE ? writer : step) % 2 == 0) {
      collection.addBeside(own[step / 2]);
    } else {
      collection.removeBeside(own[step / 2]);
    }
  }
}
