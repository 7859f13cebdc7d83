package io.sgs.engine.job;

import static io.sgs.engine.job.TestJob.ENDPOINTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Transaction;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobCrashTest {
  private static final String BEFORE = "before the call ";
  private static final String AFTER = "after the call ";

  private final List<String> calls = new CopyOnWriteArrayList<>();

  @AfterEach
  void disconnect() {
    ENDPOINTS.clear();
  }

  private static final class PowerCut extends Error {
    private static final long serialVersionUID = 1;
  }

  private record CutPower() implements Effect {
    @Override
    public void apply() {
      throw new PowerCut();
    }
  }

  /** The power fails before the first call, after that call fails, or after the second succeeds. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aCrashAtAnyPointRerunsTheJobWithItsKeyAndCallsBackOnce(int callsBeforeCrash) {
    try (var world = TestWorld.manual()) {
      ENDPOINTS.put(
          "bank",
          key -> {
            calls.add(key);
            if (calls.size() == 1) {
              throw new IOException("busy");
            }
            return "paid";
          });
      var keys = new ArrayList<String>();
      var commits = new AtomicInteger();
      world.beforeCommit(
          writes -> {
            if (!writes.isEmpty()
                && commits.getAndIncrement() == callsBeforeCrash
                && callsBeforeCrash > 0) {
              throw new PowerCut();
            }
          });
      assertThatThrownBy(
              () -> {
                world.run(
                    () -> {
                      keys.add(new TestJob("bank").submit());
                      if (callsBeforeCrash == 0) {
                        Transaction.current().attempt().add(new CutPower());
                      }
                    });
                world.advance(Duration.ofMinutes(1));
              })
          .isInstanceOf(PowerCut.class);
      assertThat(calls).hasSize(callsBeforeCrash);
      for (int i = 0; i < 2; i++) {
        world.crash();
        world.advance(Duration.ofMinutes(1));
      }
      assertThat(calls).hasSize(callsBeforeCrash == 2 ? 3 : 2).containsOnly(keys.get(0));
      assertThat(Journal.of(world)).containsExactly("bank: paid");
    }
  }

  @Test
  void aServerKilledBeforeAndAfterTheCallRerunsItWithTheSameKeyAndCallsBackOnce(@TempDir Path root)
      throws Exception {
    String key = killAt(BEFORE, root);
    assertThat(killAt(AFTER, root)).isEqualTo(key);
    ENDPOINTS.put(
        "bank",
        given -> {
          calls.add(given);
          return "paid";
        });
    try (var world = TestWorld.onRocksDb(root)) {
      world.await(() -> !Journal.of(world).isEmpty());
      world.restart();
      assertThat(Journal.of(world)).containsExactly("bank: paid");
      assertThat(world.count(Space.JOB)).isZero();
    }
    assertThat(calls).containsExactly(key);
  }

  /**
   * Runs a server until it says that it has reached {@code point}, and returns the key it names.
   */
  private static String killAt(String point, Path root) throws Exception {
    Process server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Shop.class.getName(),
                point,
                root.toString())
            .redirectErrorStream(true)
            .start();
    var output = new ArrayList<String>();
    try (var lines = server.inputReader(UTF_8)) {
      String reached =
          lines
              .lines()
              .peek(output::add)
              .filter(line -> line.startsWith(point))
              .findFirst()
              .orElseThrow(() -> new AssertionError(output));
      assertThat(server.toHandle().destroyForcibly()).isTrue();
      assertThat(server.waitFor()).as("death by SIGKILL").isEqualTo(128 + 9);
      return reached.substring(point.length());
    } finally {
      server.destroyForcibly();
    }
  }

  /** Submits one job as its world is created, and holds still at the point that it is told. */
  public static final class Shop implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    public static void main(String[] arguments) throws IOException {
      ENDPOINTS.put(
          "bank", key -> arguments[0].equals(BEFORE) ? holdStill(BEFORE + key) : AFTER + key);
      SgsServer server =
          SgsServer.start(
              TestWorld.settings(
                  "sgs.app.listener=" + Shop.class.getName(),
                  "sgs.app.root=" + arguments[1],
                  "sgs.task.timeout=10 m"));
      System.in.readAllBytes(); // Ends with the test's process, should that die first.
      server.close();
    }

    private static String holdStill(String line) {
      System.out.println(line);
      return new CompletableFuture<String>().join();
    }

    @Override
    public void initialize(Properties props) {
      new Payment().submit();
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return null;
    }
  }

  private static final class Payment extends TestJob {
    private static final long serialVersionUID = 1;

    Payment() {
      super("bank");
      maxAttempts = 1; // A crash is not a failure.
    }

    @Override
    public void succeeded(String result) {
      super.succeeded(result);
      if (result.startsWith(AFTER)) {
        Shop.holdStill(result);
      }
    }
  }
}
