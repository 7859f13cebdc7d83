package io.sgs.perf.bench;

import static com.google.common.base.Preconditions.checkState;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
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

/** The time to walk over 100 names with {@code nextBoundName}, after many others were removed. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class RemovalsBenchmark {
  private static final int LIVE = 100;
  private static final int AT_ONCE = 1000;

  @Param({"1000", "1000000"})
  public int removed;

  /** Where the removed names were, in relation to the live ones. */
  @Param({"before", "between"})
  public String where;

  private BenchServer server;

  private static final class Thing implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
  }

  @Setup(Level.Trial)
  public void bindAndRemove() throws Exception {
    server = new BenchServer(Map.of());
    server.run(() -> AppContext.getDataManager().setBinding(liveName(0), new Thing()));
    repeat(LIVE, i -> bind(liveName(i)));
    repeat(removed, i -> bind(removedName(i)));
    repeat(removed, i -> AppContext.getDataManager().removeBinding(removedName(i)));
  }

  private static String liveName(int number) {
    return "name." + (LIVE + number);
  }

  private String removedName(int number) {
    return (where.equals("before") ? "gone" : liveName(number % LIVE)) + "." + number;
  }

  private static void bind(String name) {
    DataManager data = AppContext.getDataManager();
    data.setBinding(name, data.getBinding(liveName(0)));
  }

  private void repeat(int count, IntConsumer action) throws Exception {
    for (int done = 0; done < count; done += AT_ONCE) {
      int from = done;
      server.run(() -> IntStream.range(from, Math.min(count, from + AT_ONCE)).forEach(action));
    }
  }

  @TearDown(Level.Trial)
  public void stop() {
    server.close();
  }

  @Benchmark
  public void walk() throws Exception {
    server.run(
        () -> {
          DataManager data = AppContext.getDataManager();
          int count = 0;
          for (String at = data.nextBoundName(null); at != null; at = data.nextBoundName(at)) {
            count++;
          }
          checkState(count == LIVE, "Found %s names.", count);
        });
  }
}
