package io.sgs.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.sgs.app.AppContext;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.server.StartupException;
import io.sgs.testkit.Arena.Note;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class TestServerTest {
  private static final long DAY = Duration.ofDays(1).toMillis();

  @RegisterExtension final TestServer server = TestServer.of(Arena.class);

  @Test
  void aTaskRunsAtItsTimeAndNoSooner() {
    server.run(() -> AppContext.getTaskManager().scheduleTask(new Note("due"), DAY));
    server.advance(Duration.ofMillis(DAY - 1));
    assertThat(Arena.diaryOf(server)).isEmpty();

    server.advance(Duration.ofMillis(1));
    assertThat(Arena.diaryOf(server)).containsExactly("due 2030-01-02T00:00:00Z");
  }

  @Test
  void downtimeCountsOnTheWallClockOnly() {
    server.startingAt(Instant.parse("2040-05-01T12:00:00Z"));
    server.run(
        () -> {
          TaskManager tasks = AppContext.getTaskManager();
          tasks.scheduleTask(new Note("delayed"), DAY);
          tasks.scheduleTaskAt(new Note("dated"), tasks.now().plusMillis(DAY));
        });
    server.crash();
    server.advance(Duration.ofDays(7));
    server.start();
    server.advance(Duration.ofDays(1));

    assertThat(Arena.diaryOf(server))
        .containsExactly("dated 2040-05-08T12:00:00Z", "delayed 2040-05-09T12:00:00Z");
    assertThat(server.now()).isEqualTo("2040-05-09T12:00:00Z");
  }

  @Test
  void aCrashCutsPlayersOffAndTheNextBootTellsTheGame() {
    TestPlayer alice = server.login("alice");
    server.crash();
    assertThat(alice.isConnected()).isFalse();
    assertThatIllegalStateException()
        .isThrownBy(() -> server.login("bob"))
        .withMessageContaining("start()");

    server.set("motto", "again").start();
    assertThat(Arena.diaryOf(server)).containsExactly("again", "alice was lost");
  }

  @Test
  void anExceptionInAListenerFailsTheCallAndTheServerGoesOn() {
    TestPlayer alice = server.login("alice");
    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(() -> alice.send("fail"))
        .withMessageContainingAll("receivedMessage", "alice")
        .withCauseInstanceOf(ArithmeticException.class);

    alice.send("still here");
    assertThat(alice.takeTexts()).containsExactly("still here");
  }

  @Test
  void theClockStopsWhereATaskFails() {
    server.run(() -> AppContext.getTaskManager().schedulePeriodicTask(new Note("fail"), 5_000, 10));

    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(() -> server.advance(Duration.ofDays(1)))
        .withCauseInstanceOf(ArithmeticException.class);
    assertThat(server.now()).isEqualTo("2030-01-01T00:00:05Z");
  }

  @Test
  void aFailedTransactionOfTheTestsIsRolledBackAndRethrown() {
    assertThatExceptionOfType(NameNotBoundException.class)
        .isThrownBy(
            () ->
                server.run(
                    () -> {
                      Arena.get().diary.add("lost");
                      AppContext.getDataManager().getBinding("nothing");
                    }));
    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(
            () ->
                server.run(
                    () -> {
                      throw new IOException("checked");
                    }))
        .withCauseInstanceOf(IOException.class);
    assertThat(Arena.diaryOf(server)).isEmpty();
  }

  @Test
  void aFailedBootSaysWhy() {
    assertThatExceptionOfType(StartupException.class)
        .isThrownBy(server.set("broken", "yes")::start)
        .withCauseInstanceOf(ArithmeticException.class);
    assertThatExceptionOfType(StartupException.class)
        .isThrownBy(server.set("sgs.task.timout", "1 s")::start)
        .withMessageContaining("Did you mean sgs.task.timeout?");
  }

  @Test
  void choicesThatComeTooLateAreRefused() {
    server.start();
    assertThatIllegalStateException().isThrownBy(() -> server.set("motto", "late"));
    assertThatIllegalStateException().isThrownBy(() -> server.seed(1));
    assertThatIllegalStateException().isThrownBy(() -> server.run(() -> server.login("alice")));
    assertThatIllegalArgumentException().isThrownBy(() -> server.advance(Duration.ofMillis(-1)));
  }

  @Test
  void aPropertiesFileIsReadWithoutItsJarOrDataFolder(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("app.properties");
    Files.writeString(
        file,
        "sgs.app.name=Arena\nsgs.app.classpath=unbuilt.jar\nmotto=filed\nsgs.app.listener="
            + Arena.class.getName());
    try (var filed = TestServer.of(file)) {
      assertThat(Arena.diaryOf(filed)).containsExactly("filed");
    }
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void theSeedAloneDecidesTheDice() {
    List<String> rolls = rolls(TestServer.of(Arena.class).seed(7));

    assertThat(rolls).hasSize(2).doesNotHaveDuplicates();
    assertThat(rolls(TestServer.of(Arena.class).seed(7).rerunningTransactions())).isEqualTo(rolls);
    assertThat(rolls(TestServer.of(Arena.class).seed(8))).doesNotContainAnyElementsOf(rolls);
  }

  private static List<String> rolls(TestServer dice) {
    try (dice) {
      TestPlayer before = dice.login("alice");
      before.send("roll");
      dice.restart();
      TestPlayer after = dice.login("alice");
      after.send("roll");
      return List.of(before.takeTexts().get(0), after.takeTexts().get(0));
    }
  }

  @Test
  void aRerunRepeatsOnlyWhatIsOutsideTheWorld() {
    var outside = new AtomicInteger();
    TestPlayer alice = server.rerunningTransactions().login("alice");
    server.run(
        () -> {
          Arena.get().diary.add("attempt " + outside.incrementAndGet());
          AppContext.getChannelManager().getChannel("all").send(Arena.bytes("once"));
        });

    assertThat(Arena.diaryOf(server)).containsExactly("attempt 2");
    assertThat(alice.takeTexts()).containsExactly("once");
  }

  @Test
  void shouldContinueRunsOutThoughTheClockStandsStill() {
    int rounds =
        server.call(
            () -> {
              int count = 0;
              while (AppContext.getTaskManager().shouldContinue()) {
                count++;
              }
              return count;
            });
    assertThat(rounds).isEqualTo(100);
  }

  private record Endless() implements Task, Serializable {
    @Override
    public void run() {
      AppContext.getTaskManager().scheduleTask(this);
    }
  }

  @Test
  void aTaskThatNeverRestsDoesNotHangTheTest() {
    server.run(() -> AppContext.getTaskManager().scheduleTask(new Endless()));
    server.advance(Duration.ofSeconds(10));
    TestPlayer alice = server.login("alice");
    alice.send("hi");

    assertThat(alice.takeTexts()).containsExactly("hi");
  }

  private static final class Link implements Serializable {
    private static final long serialVersionUID = 1;

    // A collection that the fast form does not know, so that java.io's deep recursion is used.
    final Deque<Link> next = new java.util.concurrent.ConcurrentLinkedDeque<>();
  }

  @Test
  void deeplyNestedObjectsLoadWhateverTheTestsStack() throws InterruptedException {
    var depth = new AtomicInteger();
    Runnable test =
        () -> {
          server.run(
              () -> {
                var head = new Link();
                for (int i = 1; i < 490; i++) {
                  var outer = new Link();
                  outer.next.add(head);
                  head = outer;
                }
                AppContext.getDataManager().setBinding("deep", new ManagedSerializable<>(head));
              });
          var link = (Link) server.binding("deep", ManagedSerializable.class).get();
          for (; link != null; link = link.next.peek()) {
            depth.incrementAndGet();
          }
        };
    var smallStack = new Thread(null, test, "small stack", 256 << 10);
    smallStack.start();
    smallStack.join();

    assertThat(depth).hasValue(490);
  }

  @Test
  void theObjectCountShowsWhatIsLeftBehind() {
    int atStart = server.objectCount();
    server.login("alice").logout();
    assertThat(server.objectCount()).isEqualTo(atStart);

    server.run(() -> AppContext.getDataManager().createReference(new ManagedSerializable<>(1)));
    assertThat(server.objectCount()).isEqualTo(atStart + 1);
  }
}
