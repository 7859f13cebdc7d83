package io.sgs.engine.postgres;

import static io.sgs.engine.testing.Scripts.later;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.cluster.SharedStore;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestWorld;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class TakeoverTest extends InCluster {
  @Test
  void aNodeThatWakesAfterItWasRemovedAdoptsNothing() {
    leaveATaskBehindOnNodeOne();
    running.remove(two);
    try {
      ask("SELECT sgs_fence_1(%d, false)::text".formatted(idOf(two)), String.class);
      ask("SELECT sgs_remove_1(%d)::text".formatted(idOf(two)), String.class);
      await(() -> triesToAdopt(InCluster.clusterOf(two.engine())));
    } finally {
      two.kill();
    }
    assertThat(ask("SELECT max(node) FROM sgs_records", Integer.class)).isEqualTo(idOf(one));
  }

  private boolean triesToAdopt(Cluster cluster) {
    try {
      cluster.adoptWork(idOf(one));
      return true;
    } catch (StoreUnavailableException cutOff) {
      return false;
    }
  }

  @Test
  void tasksRunThoughTheirAdoptionCommitsLongAfterItWasGivenUp() {
    kill(two);
    var calls = new AtomicInteger();
    // The first call times out, and later ones skip the rows that it still holds.
    Supplier<Boolean> hanging =
        () -> {
          if (calls.getAndIncrement() == 0) {
            throw new StoreUnavailableException("No answer.");
          }
          return false;
        };
    await(() -> InCluster.clusterOf(one.engine()).isRemoved(idOf(two)));
    TestWorld survivor = start(config -> withAdoption(PostgresStore.join(config), hanging));
    leaveATaskBehindOnNodeOne();
    await(() -> calls.get() > 1);
    survivor.advance(Duration.ofSeconds(30));

    ask(
        "UPDATE sgs_records SET node = %d WHERE node IS NOT NULL RETURNING node"
            .formatted(idOf(survivor)),
        Integer.class);
    await(() -> InCluster.clusterOf(survivor.engine()).isRemoved(idOf(one)));
    await(() -> !Journal.of(survivor).isEmpty());
    assertThat(Journal.of(survivor)).containsExactly("ran");
  }

  private void leaveATaskBehindOnNodeOne() {
    one.run(
        () -> {
          Journal.create();
          later(10_000, () -> Journal.add("ran"));
        });
    kill(one);
  }

  private static SharedStore withAdoption(SharedStore store, Supplier<Boolean> adoptWork) {
    Cluster cluster = replacing(Cluster.class, store.cluster(), "adoptWork", adoptWork);
    return replacing(SharedStore.class, store, "cluster", () -> cluster);
  }

  private static <T> T replacing(Class<T> type, T real, String name, Supplier<?> answer) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          if (method.getName().equals("topology")) {
            return InvocationHandler.invokeDefault(proxy, method);
          }
          try {
            return method.getName().equals(name) ? answer.get() : method.invoke(real, arguments);
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        });
  }
}
