package io.sgs.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.google.common.primitives.Bytes;
import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.Job;
import io.sgs.app.Jobs;
import io.sgs.app.Task;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.world.Progress;
import io.sgs.engine.world.StoredWorld;
import io.sgs.engine.world.WorldDump;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The engine's own records. An input's first byte picks one from a small world, and the rest
 * replaces its value. A dump must cope, and a boot must carry on or stop and name the damage.
 */
class StoredRecordsFuzzer {
  private static final Set<Space> FUZZED =
      EnumSet.of(
          Space.CHANNEL_NAME,
          Space.MEMBER,
          Space.MEMBERSHIP,
          Space.LOGIN,
          Space.RESUME,
          Space.HANDLED,
          Space.DELIVERY,
          Space.CHECKPOINT,
          Space.ONLINE,
          Space.TIMER,
          Space.WALL_TIMER,
          Space.JOB);

  private static final InMemoryStore ORIGINAL = new InMemoryStore();
  private static final List<Version> RECORDS = new ArrayList<>();
  private static final List<Version> TARGETS = new ArrayList<>();

  private record Guest() implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      hall().send(message);
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  private record Chore() implements Task, Serializable {
    @Override
    public void run() {}
  }

  private record Errand() implements Job<String> {
    @Override
    public String run(String key) throws IOException {
      throw new IOException("Nobody is in.");
    }

    @Override
    public int maxAttempts() {
      return 2;
    }

    @Override
    public Duration backoff(int failures) {
      return Duration.ofSeconds(3);
    }

    @Override
    public void succeeded(String result) {}

    @Override
    public void failed(Throwable cause) {}
  }

  private static Channel hall() {
    return AppContext.getChannelManager().getChannel("hall");
  }

  @BeforeAll
  static void makeAWorld() {
    try (TestWorld world = TestWorld.manual(ORIGINAL)) {
      world.run(
          () -> AppContext.getChannelManager().createChannel("hall", null, Delivery.RELIABLE));
      world.onLogin(
          session -> {
            hall().join(session);
            return new Guest();
          });
      world.login("bob");
      var ann = new ResumingClient(world, "ann");
      ann.send("heard");
      world.advance(Duration.ofSeconds(2));
      ann.acknowledge();
      world.advance(Duration.ofSeconds(2));
      ann.send("not acknowledged");
      world.run(
          () -> {
            AppContext.getTaskManager().schedulePeriodicTask(new Chore(), 1000, 2000);
            AppContext.getTaskManager()
                .scheduleTaskAt(new Chore(), Instant.ofEpochMilli(TestWorld.EPOCH_MILLIS + 4500));
            AppContext.getManager(Jobs.class).submit(new Errand());
          });
      for (Space space : EnumSet.complementOf(EnumSet.of(Space.CLASS, Space.META))) {
        RECORDS.addAll(ORIGINAL.scan(KeyRange.all(space), Integer.MAX_VALUE));
      }
    }
    RECORDS.stream().filter(StoredRecordsFuzzer::isTheEngines).forEach(TARGETS::add);
    assertThat(TARGETS).map(record -> record.key().space()).containsAll(FUZZED);
  }

  private static boolean isTheEngines(Version record) {
    return record.key().space() == Space.OBJECT
        ? record.bytes()[0] == StoredRecord.SESSION_TAG
            || record.bytes()[0] == StoredRecord.CHANNEL_TAG
        : FUZZED.contains(record.key().space());
  }

  /** Each record whole, cut in half, and with all but its first byte as large as can be. */
  static Stream<byte[]> boot() {
    return IntStream.range(0, TARGETS.size())
        .boxed()
        .flatMap(
            index -> {
              byte[] whole = TARGETS.get(index).bytes();
              byte[] large = whole.clone();
              Arrays.fill(large, Math.min(1, large.length), large.length, Byte.MAX_VALUE);
              return Stream.of(whole, Arrays.copyOf(whole, whole.length / 2), large)
                  .map(value -> Bytes.concat(new byte[] {index.byteValue()}, value));
            });
  }

  @MethodSource
  @FuzzTest
  void boot(byte[] input) throws IOException {
    if (input.length == 0) {
      return;
    }
    Version target = TARGETS.get(Math.floorMod(input[0], TARGETS.size()));
    var damaged = new Version(target.key(), Arrays.copyOfRange(input, 1, input.length));
    boolean intact = Arrays.equals(damaged.bytes(), target.bytes());
    InMemoryStore store = worldWith(damaged);
    long unparsed =
        new WorldDump(new StoredWorld(store))
            .writeAll(OutputStream.nullOutputStream(), Progress.silent());
    assertThat(intact && unparsed > 0).isFalse();
    try {
      // It is not closed: after a failure the engine cannot run on, and it holds no resource.
      TestWorld world = TestWorld.manual(store, "sgs.resume.grace=3s");
      world.login("cat").send("hello");
      world.advance(Duration.ofSeconds(5));
      if (intact) {
        assertThat(world.failures()).isEmpty();
        assertThat(world.count(Space.JOB) + world.count(Space.WALL_TIMER)).isZero();
        assertThat(world.count(Space.LOGIN)).isOne();
      }
    } catch (StoreFailedException stopped) {
      assertThat(intact).isFalse();
      assertThat(stopped).hasMessageContainingAll("is damaged", "restore a backup");
    }
  }

  private static InMemoryStore worldWith(Version damaged) {
    var store = new InMemoryStore();
    for (int id = 1; ORIGINAL.classDescription(id) != null; id++) {
      store.classId(ORIGINAL.classDescription(id));
    }
    store.reserve(Store.Counter.OBJECT_IDS, 1 << 24);
    store.reserve(Store.Counter.INCARNATIONS, 1);
    store.commit(
        Stream.concat(RECORDS.stream(), Stream.of(damaged)).toList(), ORIGINAL.applicationMillis());
    return store;
  }
}
