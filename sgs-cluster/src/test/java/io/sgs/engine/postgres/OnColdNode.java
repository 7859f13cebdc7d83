package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Owner;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A node with one worker and one read connection, on a world that it has not cached. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OnColdNode {
  /** The database's answers to loads wait for this, once {@link #holdLoads} has been called. */
  final CompletableFuture<Void> answer = new CompletableFuture<>();

  WatchedReads reads;
  TestWorld node;

  /** Makes a world, and empties the cache by a restart. Only the cell "warm" is then read. */
  void start(int waitingAttempts, TestWorld.Action fill, String... settings) {
    reads = new WatchedReads(waitingAttempts);
    String[] usual = {
      "sgs.cluster.url=" + TestDatabase.newWorld(), "sgs.task.threads=1", "sgs.task.timeout=30 s"
    };
    node = TestWorld.on(reads::open, false, ObjectArrays.concat(usual, settings, String.class));
    node.run(
        () -> {
          Cell.bind("warm", 0);
          fill.run();
        });
    node.restart();
    node.run(() -> Cell.named("warm").value++);
    reads.trips.clear();
  }

  static String name(int number) {
    return "cell.%04d".formatted(number);
  }

  static void bindCells(int count) {
    for (int i = 0; i < count; i++) {
      Cell.bind(name(i), i);
    }
  }

  void holdLoads() {
    reads.onAnswer =
        method -> {
          if (method.equals("readFirst")) {
            answer.join();
          }
        };
  }

  <T> CompletableFuture<T> submit(Callable<T> body) {
    return node.engine().submit(new Call<>("A test", Owner.SYSTEM, true, txn -> body.call()));
  }

  @AfterEach
  void stop() {
    answer.complete(null);
    if (node != null) {
      node.kill();
      assertThat(node.failures()).isEmpty();
    }
  }
}
