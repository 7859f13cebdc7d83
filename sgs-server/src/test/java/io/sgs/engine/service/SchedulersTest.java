package io.sgs.engine.service;

import static io.sgs.engine.service.Probe.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.TaskRejectedException;
import io.sgs.app.TransactionAbortedException;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.auth.Identity;
import io.sgs.auth.IdentityImpl;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestWorld;
import io.sgs.kernel.KernelRunnable;
import io.sgs.kernel.RecurringTaskHandle;
import io.sgs.kernel.TaskQueue;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SchedulersTest {
  private static final Identity ANN = new IdentityImpl("ann");

  private final TestWorld world = TestWorld.manual(Probe.settings("sgs.service.queue.max=5"));
  private final Probe probe = world.call(Probe::current);
  private final List<String> seen = new CopyOnWriteArrayList<>();

  @AfterEach
  void close() {
    world.close();
  }

  private KernelRunnable noting(String what) {
    return task(
        () ->
            seen.add(
                "%s for %s %s"
                    .formatted(
                        what,
                        probe.ownerName(),
                        probe.proxy.inTransaction() ? "inside" : "outside")));
  }

  @Test
  void tasksRunForTheirOwnerAtTheirStartTime() {
    probe.outside.scheduleTask(noting("now"), ANN);
    probe.outside.scheduleTask(noting("later"), ANN, world.clock().wallMillis() + 500);
    probe.inside.scheduleTask(noting("later"), ANN, world.clock().wallMillis() + 500);
    probe.inside.scheduleTask(noting("never"), ANN, Long.MAX_VALUE);
    probe.inside.scheduleTask(noting("overdue"), ANN, Long.MIN_VALUE);
    world.advance(Duration.ofMillis(499));
    assertThat(seen).containsExactlyInAnyOrder("now for ann outside", "overdue for ann inside");
    world.advance(Duration.ofMillis(1));
    assertThat(seen).hasSize(4).contains("later for ann outside", "later for ann inside");
    assertThat(probe.ownerName()).isEqualTo("system");
  }

  @Test
  void scheduledWorkIgnoresAnAbortAndANonDurableTaskDoesNot() {
    assertThatThrownBy(
            () ->
                world.run(
                    () -> {
                      probe.inside.scheduleTask(noting("scheduled"), ANN);
                      probe.tasks.scheduleNonDurableTask(noting("non-durable"), true);
                      throw new IllegalStateException("aborted");
                    }))
        .hasMessage("aborted");
    assertThat(seen).containsExactly("scheduled for ann inside");
  }

  @Test
  void nonDurableTasksInheritTheOwnerAndAreLostByARestart() throws Exception {
    probe.inside.runTask(
        task(
            () -> {
              probe.tasks.scheduleNonDurableTask(noting("a"), false);
              probe.tasks.scheduleNonDurableTask(noting("b"), 10, true);
              probe.tasks.scheduleNonDurableTask(noting("lost"), 11, true);
              assertThatThrownBy(() -> probe.tasks.scheduleNonDurableTask(noting("c"), -1, true))
                  .isInstanceOf(IllegalArgumentException.class);
            }),
        ANN);
    world.advance(Duration.ofMillis(10));
    world.restart();
    world.advance(Duration.ofSeconds(1));
    assertThat(seen).containsExactly("a for ann outside", "b for ann inside");
    assertThatThrownBy(() -> probe.tasks.scheduleNonDurableTask(noting("d"), true))
        .isInstanceOf(TransactionNotActiveException.class);
  }

  @Test
  void aRecurringTaskRunsFromStartUntilCancelThroughFailures() {
    var runs = new AtomicInteger();
    KernelRunnable failing =
        task(
            () -> {
              throw new IOException("run " + runs.incrementAndGet());
            });
    long start = world.clock().wallMillis() + 200;
    var handles =
        List.of(
            probe.inside.scheduleRecurringTask(failing, ANN, start, 100),
            probe.outside.scheduleRecurringTask(failing, ANN, start, 100));
    probe.inside.scheduleRecurringTask(failing, ANN, 0, 1); // never started
    handles.forEach(RecurringTaskHandle::start);
    world.advance(Duration.ofMillis(399));
    assertThat(runs).hasValue(4);
    world.advance(Duration.ofMillis(1));
    handles.forEach(RecurringTaskHandle::cancel);
    world.advance(Duration.ofSeconds(1));
    assertThat(world.failures())
        .hasSize(6)
        .allMatch(failure -> failure.what().equals("Service task probing of 'ann'"));
    assertThatThrownBy(handles.get(0)::start).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void pastTheLimitTasksAreRefusedUntilOneEndsOrIsCancelled() {
    long later = world.clock().wallMillis() + 1000;
    RecurringTaskHandle recurring = probe.outside.scheduleRecurringTask(noting("r"), ANN, later, 1);
    recurring.start();
    for (int i = 0; i < 4; i++) {
      probe.inside.scheduleTask(noting("t"), ANN, later);
    }
    assertThatThrownBy(() -> probe.outside.createTaskQueue().addTask(noting("x"), ANN))
        .isInstanceOf(TaskRejectedException.class)
        .hasMessageContaining("sgs.service.queue.max");
    recurring.cancel();
    recurring.cancel();
    probe.outside.scheduleTask(noting("t"), ANN, later);
    assertThatThrownBy(() -> probe.inside.scheduleTask(noting("x"), ANN))
        .isInstanceOf(TaskRejectedException.class);
    world.advance(Duration.ofSeconds(1));
    for (int i = 0; i < 5; i++) {
      probe.inside.scheduleTask(noting("t"), ANN);
    }
    world.settle();
    assertThat(seen).hasSize(10);
  }

  @Test
  void runTaskRetriesRethrowsAndJoinsACurrentTransaction() throws Exception {
    var attempts = new AtomicInteger();
    probe.inside.runTask(
        task(
            () -> {
              Journal.add("kept");
              if (attempts.incrementAndGet() < 5) {
                throw new TransactionAbortedException("again");
              }
            }),
        ANN);
    var checked = new IOException("final");
    assertThatThrownBy(
            () ->
                probe.inside.runTask(
                    task(
                        () -> {
                          probe.inside.runTask(task(() -> Journal.add("rolled back")), ANN);
                          throw checked;
                        }),
                    ANN))
        .isSameAs(checked);
    assertThat(Journal.of(world)).containsExactly("kept");
  }

  @Test
  void onRealThreadsQueuesKeepTheirOrderAndRunTaskFailsOnceStopped() {
    Probe real;
    try (var threaded =
        TestWorld.threaded(new InMemoryStore(), Probe.settings("sgs.task.threads=4"))) {
      real = threaded.call(Probe::current);
      TaskQueue outside = real.outside.createTaskQueue();
      TaskQueue inside = real.inside.createTaskQueue();
      var expected = new ArrayList<String>();
      for (int i = 0; i < 300; i++) {
        String line = "line " + i;
        expected.add(line);
        inside.addTask(task(() -> Journal.add(line)), ANN);
        outside.addTask(
            task(
                () -> {
                  throw new IOException("skipped");
                }),
            ANN);
        outside.addTask(task(() -> seen.add(line)), ANN);
      }
      threaded.await(() -> seen.size() == 300 && Journal.of(threaded).size() == 300);
      assertThat(seen).isEqualTo(expected);
      assertThat(Journal.of(threaded)).isEqualTo(expected);
    }
    assertThatThrownBy(() -> real.inside.runTask(noting("late"), ANN))
        .hasMessage("The server has stopped.");
  }
}
