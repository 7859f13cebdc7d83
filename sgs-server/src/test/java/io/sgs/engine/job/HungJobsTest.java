package io.sgs.engine.job;

import static io.sgs.engine.job.TestJob.ENDPOINTS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestWorld;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** On real threads, since these jobs block. */
class HungJobsTest {
  private final TestWorld world =
      TestWorld.threaded(new InMemoryStore(), "sgs.job.threads=4", "sgs.job.stuck.max=12");
  private final CompletableFuture<String> answer = new CompletableFuture<>();
  private final AtomicInteger calls = new AtomicInteger();

  @BeforeEach
  void connect() {
    ENDPOINTS.put("mail", key -> "sent");
    ENDPOINTS.put(
        "deaf",
        key -> {
          calls.incrementAndGet();
          return answer.join(); // Ignores interrupts, as a socket read does.
        });
  }

  @AfterEach
  void close() {
    answer.complete("at last");
    world.close();
    ENDPOINTS.clear();
  }

  private void submit(int count, String queue, Duration timeLimit) {
    world.run(
        () -> {
          for (int i = 0; i < count; i++) {
            var job = new TestJob(queue);
            job.timeLimit = timeLimit;
            job.maxAttempts = 1;
            job.submit();
          }
        });
  }

  private void awaitJournal(int lines) {
    world.await(() -> Journal.of(world).size() >= lines);
  }

  @Test
  void aSlowEndpointTakesHalfOfTheThreads() {
    submit(20, "deaf", Duration.ofDays(1));
    world.await(() -> calls.get() == 2);
    submit(20, "mail", Duration.ofDays(1));
    awaitJournal(20);
    assertThat(calls).hasValue(2);
    answer.complete("at last");
    awaitJournal(40);
    assertThat(calls).hasValue(20);
  }

  @Test
  void stuckThreadsAreReplacedUntilTheirQueuePausesAndOthersGoOn() {
    submit(30, "deaf", Duration.ofMillis(20));
    awaitJournal(6);
    submit(20, "mail", Duration.ofDays(1));
    world.await(() -> Collections.frequency(Journal.of(world), "mail: sent") == 20);
    assertThat(calls.get()).isBetween(6, 7);
    assertThat(Journal.of(world))
        .startsWith("deaf failed: The job passed its time limit of 20 ms.");
    answer.complete("at last");
    awaitJournal(50);
    world.restart();
    assertThat(calls).hasValue(30);
    assertThat(Journal.of(world)).hasSize(50);
  }

  @Test
  void anAttemptPastItsLimitIsInterrupted() {
    ENDPOINTS.put(
        "patient",
        key -> {
          try {
            return answer.get();
          } catch (InterruptedException expected) {
            return "too late " + calls.incrementAndGet();
          }
        });
    submit(1, "patient", Duration.ofMillis(20));
    world.await(() -> calls.get() == 1);
    awaitJournal(1);
    assertThat(Journal.of(world))
        .containsExactly("patient failed: The job passed its time limit of 20 ms.");
  }

  @Test
  void aCleanStopWaitsForARunningJob() throws InterruptedException {
    submit(1, "deaf", Duration.ofDays(1));
    world.await(() -> calls.get() == 1);
    var stopper = new Thread(world::restart);
    stopper.start();
    world.await(() -> stopper.getState() == Thread.State.TIMED_WAITING || !stopper.isAlive());
    answer.complete("at last");
    stopper.join();
    awaitJournal(1);
    assertThat(calls).hasValue(1);
  }
}
