package io.sgs.perf.bench;

import io.sgs.perf.game.TypedGame;
import io.sgs.records.SimpleRecordClient;
import java.io.IOException;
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
 * The processor time that the server's threads spend on a transaction that changes a random entry
 * of a mirrored map, and on sending that to a subscriber. Read {@code replaceMicros} and {@code
 * addOrRemoveMicros}.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 1, time = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx2g")
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class MirrorChangeBenchmark {
  @Param({"1000", "100000"})
  public int entries;

  private final Random random = new Random(1);
  private MirroredField field;
  private SimpleRecordClient subscriber;
  private String added = "";

  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Costs {
    public double replaceMicros;
    public double addOrRemoveMicros;

    @Setup(Level.Iteration)
    public void reset() {
      replaceMicros = 0;
      addOrRemoveMicros = 0;
    }
  }

  @Setup
  public void fill() throws Exception {
    field = new MirroredField(entries, BenchServer.NO_STAND_INS);
    subscriber = field.subscribe("subscriber", entries);
  }

  @TearDown
  public void stop() throws IOException {
    field.close();
  }

  @Benchmark
  public void change(Costs costs) {
    costs.replaceMicros =
        field.server.medianCpuMicros(
            step -> TypedGame.place(random.nextInt(entries), random.nextInt()));
    costs.addOrRemoveMicros = field.server.medianCpuMicros(this::addOrRemove);
    MirroredField.await(subscriber.request(new TypedGame.Echo("still subscribed")));
  }

  private void addOrRemove(int step) {
    if (step % 2 == 0) {
      added = "unit-" + random.nextInt(entries) + "+";
      TypedGame.FIELD.put(added, new TypedGame.Unit(0, 0, "a guest"));
    } else {
      TypedGame.FIELD.remove(added);
    }
  }
}
