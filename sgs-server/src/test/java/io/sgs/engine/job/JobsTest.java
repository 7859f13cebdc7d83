package io.sgs.engine.job;

import static io.sgs.engine.job.TestJob.ENDPOINTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.Job;
import io.sgs.app.Jobs;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.TransactionAbortedException;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Transaction;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JobsTest {
  private static final AtomicInteger copies = new AtomicInteger();
  private static volatile boolean readable;

  final TestWorld world = TestWorld.manual();
  final List<String> calls = new ArrayList<>();

  @BeforeEach
  void connect() {
    ENDPOINTS.put(
        "bank",
        key -> {
          calls.add(key);
          return Transaction.currentOrNull() == null && world.count(Space.JOB) > 0
              ? "paid"
              : "too soon";
        });
    ENDPOINTS.put(
        "down",
        key -> {
          calls.add(key);
          throw new IOException("attempt " + calls.size());
        });
  }

  @AfterEach
  void close() {
    world.close();
    ENDPOINTS.clear();
  }

  @Test
  void anExceptionThatCannotDescribeItselfCostsNoCallback() {
    ENDPOINTS.put(
        "garbled",
        key -> {
          calls.add(key);
          if (calls.size() > 1) {
            return "paid";
          }
          throw new IOException() {
            @Override
            public String getMessage() {
              throw new IllegalStateException("The response is closed.");
            }
          };
        });
    new TestJob("garbled").submitTo(world);
    world.advance(Duration.ofMinutes(1));
    assertThat(Journal.of(world)).containsExactly("garbled: paid");
  }

  @Test
  void aJobRunsOutsideOnceDurableAndLeavesNothingBehind() {
    Journal.of(world);
    int objects = world.count(Space.OBJECT);
    String key = new TestJob("bank").submitTo(world);
    assertThat(calls).containsExactly(key);
    assertThat(Journal.of(world)).containsExactly("bank: paid");
    assertThat(world.count(Space.OBJECT)).isEqualTo(objects);
    assertThat(world.count(Space.JOB)).isZero();
  }

  @Test
  void anAbortedSubmissionNeverRuns() {
    assertThatThrownBy(
            () ->
                world.run(
                    () -> {
                      new TestJob("bank").submit();
                      throw new IllegalStateException("aborted");
                    }))
        .hasMessage("aborted");
    world.advance(Duration.ofMinutes(1));
    assertThat(calls).isEmpty();
  }

  @Test
  void failuresBackOffAcrossRestartsAndTheLastReachesTheCallback() {
    var job = new TestJob("down");
    job.maxAttempts = 4;
    String key = job.submitTo(world);
    for (int failures = 1; failures < 4; failures++) {
      world.restartAfter(Duration.ofDays(1));
      long start = world.clock().wallMillis();
      int before = failures;
      world.await(() -> calls.size() > before);
      assertThat(world.clock().wallMillis() - start).isBetween(500L << failures, 625L << failures);
    }
    world.advance(Duration.ofHours(1));
    assertThat(calls).containsExactly(key, key, key, key);
    assertThat(Journal.of(world)).containsExactly("down failed: attempt 4");
    assertThat(world.failures()).isEmpty();
  }

  @Test
  void aJobThatBacksOffDoesNotHoldUpItsQueue() {
    new TestJob("down").submitTo(world);
    ENDPOINTS.put("down", key -> "back");
    new TestJob("down").submitTo(world);
    assertThat(Journal.of(world)).hasSize(1);
    world.advance(Duration.ofMillis(1250));
    assertThat(Journal.of(world)).containsExactly("down: back", "down: back");
  }

  @Test
  void anExceptionThatDeclinesARetryIsFinal() {
    ENDPOINTS.put("store", key -> AppContext.getDataManager().nextBoundName(null));
    new TestJob("store").submitTo(world);
    assertThat(Journal.of(world))
        .singleElement()
        .asString()
        .startsWith("store failed: This thread has no transaction.");
  }

  @Test
  void theOutcomeOfAnAttemptPastItsLimitIsIgnored() {
    ENDPOINTS.put(
        "slow",
        key -> {
          calls.add(key);
          world.advance(Duration.ofMillis(calls.size() == 1 ? 30_000 : 29_999));
          return "attempt " + calls.size();
        });
    new TestJob("slow").submitTo(world);
    world.advance(Duration.ofSeconds(2));
    assertThat(Journal.of(world)).containsExactly("slow: attempt 2");
  }

  @Test
  void keysDifferBetweenJobsBootsAndWorlds() {
    var keys =
        new ArrayList<>(
            List.of(new TestJob("bank").submitTo(world), new TestJob("bank").submitTo(world)));
    world.restart();
    keys.add(new TestJob("bank").submitTo(world));
    for (int i = 0; i < 2; i++) {
      try (var other = TestWorld.threaded(new InMemoryStore())) {
        keys.add(new TestJob("elsewhere").submitTo(other));
      }
    }
    assertThat(keys)
        .doesNotHaveDuplicates()
        .allMatch(key -> UUID.fromString(key).toString().equals(key));
  }

  @Test
  void callbacksRunForTheSubmitterOnAFreshCopyWithItsReferences() {
    world.onLogin(
        session ->
            new Player(
                session,
                (self, message) -> AppContext.getManager(Jobs.class).submit(new Reply(self))));
    TestLink ann = world.login("ann");
    assertThat(ann.next()).isEqualTo("accepted");
    ann.send("go");
    assertThat(ann.next()).isEqualTo("ann 0");
  }

  @Test
  void aCallbackThatFailsIsRolledBackAndReported() {
    new Throwing().submitTo(world);
    world.restart();
    assertThat(calls).hasSize(1);
    assertThat(Journal.of(world)).isEmpty();
    assertThat(world.failures())
        .singleElement()
        .extracting(TestWorld.Failure::what)
        .asString()
        .contains(calls.get(0), "Throwing");
    assertThat(world.count(Space.JOB)).isZero();
  }

  @Test
  void callbacksThatKeepAskingForARetryLetOtherJobsRun() {
    world.run(
        () -> {
          for (int i = 0; i < 40; i++) {
            new Insisting().submit();
          }
          new TestJob("bank").submit();
        });
    world.advance(Duration.ofSeconds(1));
    assertThat(Journal.of(world)).containsExactly("bank: paid");
    assertThat(calls).hasSize(41);
  }

  @Test
  void aJobThatCannotBeReadWaitsForTheNextBoot() {
    readable = false;
    String key = new Counted().submitTo(world);
    world.advance(Duration.ofHours(1));
    assertThat(world.failures())
        .singleElement()
        .extracting(TestWorld.Failure::what)
        .asString()
        .contains(key);
    readable = true;
    world.restart();
    assertThat(calls).containsExactly(key);
  }

  @Test
  void ofALongQueueOnlyTheRunningJobsAreReadAndAShortOneOvertakesIt() {
    readable = true;
    copies.set(0);
    var readAhead = new ArrayList<Integer>();
    ENDPOINTS.put(
        "bank",
        key -> {
          calls.add(key);
          readAhead.add(copies.get() - 2 * calls.size());
          return "";
        });
    ENDPOINTS.put("mail", key -> "after " + calls.size() / 100 + " hundred");
    world.run(
        () -> {
          for (int i = 0; i < 2000; i++) {
            new Counted().submit();
          }
          new TestJob("mail").submit();
        });
    world.await(() -> calls.size() == 2000);
    assertThat(calls).doesNotHaveDuplicates();
    assertThat(Collections.max(readAhead)).isLessThanOrEqualTo(16);
    assertThat(Journal.of(world)).containsExactly("mail: after 0 hundred");
  }

  @Test
  void aJobWithBadLimitsIsRefusedAndTheTransactionGoesOn() {
    world.run(
        () -> {
          var job = new TestJob("bank");
          job.maxAttempts = 0;
          assertThatThrownBy(job::submit)
              .isInstanceOf(IllegalArgumentException.class)
              .hasMessageContaining("maxAttempts()");
          job.maxAttempts = 2;
          job.backoff = Duration.ofSeconds(-1);
          assertThatThrownBy(job::submit).hasMessageContaining("backoff()");
          job.backoff = Duration.ofSeconds(Long.MAX_VALUE);
          job.timeLimit = Duration.ZERO;
          assertThatThrownBy(job::submit).hasMessageContaining("timeLimit()");
          assertThatThrownBy(new Managed()::submit).hasMessageContaining("is a ManagedObject");
          job.timeLimit = Duration.ofSeconds(Long.MAX_VALUE);
          job.submit();
        });
    assertThat(Journal.of(world)).containsExactly("bank: paid");
    assertThatThrownBy(new TestJob("bank")::submit)
        .isInstanceOf(TransactionNotActiveException.class);
  }

  private static final class Managed extends TestJob implements ManagedObject {
    private static final long serialVersionUID = 1;

    Managed() {
      super("bank");
    }
  }

  private static final class Throwing extends TestJob {
    private static final long serialVersionUID = 1;

    Throwing() {
      super("bank");
    }

    @Override
    public void succeeded(String result) {
      super.succeeded(result);
      throw new IllegalStateException("a bug");
    }
  }

  private static final class Insisting extends TestJob {
    private static final long serialVersionUID = 1;

    Insisting() {
      super("bank");
    }

    @Override
    public void succeeded(String result) {
      throw new TransactionAbortedException("again");
    }
  }

  private static final class Counted extends TestJob {
    private static final long serialVersionUID = 1;

    Counted() {
      super("bank");
    }

    @Override
    public void succeeded(String result) {}

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      if (!readable) {
        throw new InvalidObjectException("the wrong build");
      }
      in.defaultReadObject();
      copies.incrementAndGet();
    }
  }

  private static final class Reply implements Job<Void> {
    private static final long serialVersionUID = 1;

    private final ManagedReference<ClientSession> session;
    private int runs;

    Reply(ClientSession session) {
      this.session = AppContext.getDataManager().createReference(session);
    }

    @Override
    public Void run(String key) {
      runs++;
      return null;
    }

    @Override
    public void succeeded(Void nothing) {
      session
          .get()
          .send(TestLink.bytes(Transaction.current().origin().owner().name() + " " + runs));
    }

    @Override
    public void failed(Throwable cause) {
      throw new AssertionError(cause);
    }
  }
}
