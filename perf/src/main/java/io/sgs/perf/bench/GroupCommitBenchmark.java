package io.sgs.perf.bench;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.sgs.perf.game.UpdateGame;
import io.sgs.perf.machine.Machine;
import io.sgs.perf.process.TempFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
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
 * The time per durable update on RocksDB, as more players ask at once and share a sync. The
 * baseline appends to a plain file and syncs it for each.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
public class GroupCommitBenchmark {
  private static final int UPDATES = 256;

  @State(Scope.Benchmark)
  public static class Players {
    @Param({"1", "16", "256"})
    public int atOnce;

    private @Nullable RunningGame server;

    @Setup
    public void start() {
      checkArgument(UPDATES % atOnce == 0, "atOnce must divide %s.", UPDATES);
      server = new RunningGame(UpdateGame.class, true, atOnce);
    }

    @TearDown
    public void stop() {
      requireNonNull(server).close();
    }
  }

  @State(Scope.Benchmark)
  public static class PlainFile {
    private final TempFolder folder = new TempFolder(Machine.defaultStoreParent());
    private final FileChannel file;

    public PlainFile() {
      try {
        file =
            FileChannel.open(
                folder.path().resolve("log"), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @TearDown
    public void remove() throws IOException {
      file.close();
      folder.close();
    }
  }

  @Benchmark
  @OperationsPerInvocation(UPDATES)
  public void sgs(Players state) {
    for (int done = 0; done < UPDATES; done += state.atOnce) {
      requireNonNull(state.server)
          .exchange(
              state.atOnce, players -> players.forEach(player -> player.message(new byte[32])));
    }
  }

  @Benchmark
  public void syncEach(PlainFile state) throws IOException {
    state.file.write(ByteBuffer.allocate(512));
    state.file.force(false);
  }
}
