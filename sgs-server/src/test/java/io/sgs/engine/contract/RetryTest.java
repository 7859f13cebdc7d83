package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.later;
import static io.sgs.engine.testing.Scripts.say;
import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.Scripts.task;
import static io.sgs.engine.testing.Scripts.tasks;
import static io.sgs.engine.testing.TestLink.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ExceptionRetryStatus;
import io.sgs.app.MessageRejectedException;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.app.TransactionTimeoutException;
import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Outside;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.Scripts;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.testing.Warnings;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryTest extends InManualWorld {
  private final Outside<AtomicInteger> attempts = Outside.counter();

  private static final class Verdict extends Exception implements ExceptionRetryStatus {
    private static final long serialVersionUID = 1;
    private final boolean retry;

    Verdict(boolean retry) {
      this.retry = retry;
    }

    @Override
    public boolean shouldRetry() {
      return retry;
    }
  }

  private int attempt() {
    return attempts.get().incrementAndGet();
  }

  @Test
  void anAbortLeavesNoTraceOfAnyKind() {
    world.onLogin(Player::echoing);
    TestLink ann = enter("ann");
    TestLink bob = enter("bob");
    world.run(
        () -> {
          channels().createChannel("hall", null, Delivery.RELIABLE).join(session("ann"));
          Cell.bind("kept", 1).content =
              tasks().schedulePeriodicTask(task(() -> Journal.add("tick")), 100, 1000);
        });
    ann.heard();
    var before = records();
    assertThatThrownBy(
            () ->
                world.run(
                    () -> {
                      Cell.named("kept").value++;
                      ((PeriodicTaskHandle) Cell.named("kept").content).cancel();
                      data().removeBinding("kept");
                      Cell.bind("new", 1);
                      later(0, () -> Journal.add("task"));
                      say("ann", "direct");
                      channel("hall").send(bytes("all")).join(session("bob")).leave(session("ann"));
                      channels().createChannel("attic", null, Delivery.RELIABLE);
                      data().removeObject(session("bob"));
                      throw new IllegalStateException("abort");
                    }))
        .hasMessage("abort");
    assertThat(records()).isEqualTo(before);
    world.advance(ofMillis(100));
    assertThat(journal()).containsExactly("tick");
    world.run(() -> channel("hall").send(bytes("value " + Cell.named("kept").value)));
    bob.send("here");
    assertThat(ann.heard()).containsExactly("hall: value 1");
    assertThat(bob.heard()).containsExactly("here");
  }

  @Test
  void onlyTheThrownObjectItselfAsksForARetry() {
    for (Exception last :
        List.of(new Verdict(false), new IllegalStateException(new Verdict(true)))) {
      attempts.get().set(0);
      assertThatThrownBy(
          () ->
              world.run(
                  () -> {
                    throw attempt() < 3 ? new Verdict(true) : last;
                  }));
      assertThat(attempts.get()).hasValue(3);
    }
  }

  @Test
  void aTaskThatKeepsFailingBacksOffAndIsNeverGivenUp() {
    var count = attempts;
    world.run(
        () ->
            later(
                0,
                () -> {
                  if (count.get().incrementAndGet() < 200) {
                    throw new Verdict(true);
                  }
                  Journal.add("done");
                }));
    world.advance(ofSeconds(10));
    assertThat(count.get()).hasValueBetween(10, 30);
    world.advance(ofMinutes(5));
    assertThat(journal()).containsExactly("done");
  }

  private static final class Reluctant implements ClientSessionListener, Serializable {
    private static final long serialVersionUID = 1;
    private final Outside<List<String>> seen;
    private int calls;

    Reluctant(Outside<List<String>> seen) {
      this.seen = seen;
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      seen.get().add(++calls + " " + UTF_8.decode(message));
      if (seen.get().size() <= 3) {
        throw new MessageRejectedException("later");
      }
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  @Test
  void aRetriedMessageStartsAfreshAndHoldsBackLaterOnes() {
    Outside<List<String>> seen = Outside.list();
    world.onLogin(session -> new Reluctant(seen));
    enter("ann").send("a", "b");
    world.advance(ofSeconds(1));
    assertThat(seen.get()).containsExactly("1 a", "1 a", "1 a", "1 a", "2 b");
  }

  @Test
  void aDoomedTransactionIsRepeatedThoughTheGameSwallowsTheAbort() {
    var thrown = new ArrayList<Throwable>();
    world.run(
        () -> {
          Journal.add("attempt " + attempt());
          if (attempts.get().get() == 1) {
            world.clock().skip(ofMillis(101));
            thrown.add(catchThrowable(() -> data().nextBoundName(null)));
            thrown.add(catchThrowable(() -> later(0, () -> {})));
          }
        });
    assertThat(thrown.get(0)).isInstanceOf(TransactionTimeoutException.class);
    assertThat(thrown.get(1))
        .isInstanceOf(TransactionNotActiveException.class)
        .cause()
        .isSameAs(thrown.get(0));
    assertThat(journal()).containsExactly("attempt 2");
  }

  @Test
  void aDoomedTransactionIsRepeatedThoughTheGameWrapsTheAbort() {
    world.run(
        () -> {
          world.clock().skip(ofMillis(attempt() == 1 ? 101 : 0));
          try {
            Journal.add("done");
          } catch (RuntimeException abort) {
            throw new IllegalStateException(abort);
          }
        });
    assertThat(journal()).containsExactly("done");
  }

  @Test
  void catchingAnOrdinaryRefusalLeavesTheTransactionUsable() {
    world.run(
        () -> {
          attempt();
          assertThatThrownBy(() -> Cell.named("a")).isInstanceOf(NameNotBoundException.class);
          data().removeObject(Cell.bind("a", 1));
          assertThatThrownBy(() -> Cell.named("a")).isInstanceOf(ObjectNotFoundException.class);
          assertThatThrownBy(() -> later(-1, () -> {}))
              .isInstanceOf(IllegalArgumentException.class);
          Cell.bind("a", 2);
        });
    assertThat(attempts.get()).hasValue(1);
    assertThat(world.call(() -> Cell.named("a").value)).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "100 ms, 100, 1",
    "100 ms, 101, 2",
    "100 ms, 750, 2",
    "100 ms, 30000, 2",
    "100 s, 100000, 1"
  })
  void aTransactionTimesOutOnceAtMost(String limit, long millis, int expectedAttempts) {
    startOverWith("sgs.task.timeout=" + limit);
    world.run(() -> takeAtLeast(millis));
    assertThat(attempts.get()).hasValue(expectedAttempts);
    assertThat(journal()).containsExactly("done");
  }

  @ParameterizedTest
  @CsvSource({"0, 150, 0", "30, 150, 1"})
  void aColdServerDoesNotWarnOfATimeOut(int ageSeconds, long millis, int expectedWarnings) {
    world.advance(Duration.ofSeconds(ageSeconds));
    try (var warnings = new Warnings(RetryPolicy.class)) {
      world.run(() -> takeAtLeast(millis));
      assertThat(warnings.lines()).hasSize(expectedWarnings);
    }
  }

  @ParameterizedTest
  @CsvSource({"100 ms, 30001", "100 s, 100001"})
  void overrunningTheHardLimitFailsForGood(String limit, long millis) {
    startOverWith("sgs.task.timeout=" + limit);
    assertThatThrownBy(() -> world.run(() -> takeAtLeast(millis)))
        .hasMessageContaining("sgs.task.timeout");
    assertThat(attempts.get()).hasValue(1);
    assertThat(journal()).isEmpty();
  }

  private record Dawdler(Outside<TestWorld> world) implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      Scripts.say("ann", "did " + TestLink.text(message));
      world
          .get()
          .clock()
          .skip(ofMillis(TestLink.text(message.rewind()).equals("slow") ? 30_001 : 0));
    }

    @Override
    public void messageFailed(ByteBuffer message, Throwable failure) {
      Scripts.say("ann", "gave up on " + TestLink.text(message));
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  @Test
  void aMessageThatOverrunsTheHardLimitIsReportedBeforeTheNextRuns() {
    Outside<TestWorld> outside = Outside.of(world);
    world.onLogin(session -> new Dawdler(outside));
    TestLink ann = enter("ann");
    ann.send("slow", "quick");

    assertThat(ann.heard()).containsExactly("gave up on slow", "did quick");
    assertFailureOf("receivedMessage").hasMessageContaining("sgs.task.timeout");
  }

  private void takeAtLeast(long millis) {
    attempt();
    Journal.add("done");
    world.clock().skip(ofMillis(millis));
  }

  @Test
  void managersRefuseToWorkOutsideATransaction() {
    List<Runnable> operations =
        List.of(
            () -> data().getBinding("a"),
            () -> data().setBinding("a", new Cell()),
            () -> data().removeBinding("a"),
            () -> data().nextBoundName(null),
            () -> data().createReference(new Cell()),
            () -> data().markForUpdate(new Cell()),
            () -> data().removeObject(new Cell()),
            () -> later(0, () -> {}),
            () -> tasks().shouldContinue(),
            () -> channel("a"),
            () -> channels().createChannel("a", null, Delivery.RELIABLE),
            () -> session("ann"));
    for (Runnable operation : operations) {
      assertThatThrownBy(operation::run).isInstanceOf(TransactionNotActiveException.class);
    }
  }

  @Test
  void aTransactionPastTheSizeLimitFailsAndNamesTheSetting() {
    startOverWith("sgs.task.size.max=1 MiB");
    assertThatThrownBy(
            () ->
                world.run(
                    () -> {
                      while (attempt() < 1_000_000) {
                        data().createReference(new Cell());
                      }
                    }))
        .hasMessageContaining("sgs.task.size.max");
  }
}
