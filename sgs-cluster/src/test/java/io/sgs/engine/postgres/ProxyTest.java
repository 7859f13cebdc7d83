package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.cluster.Cluster;
import io.sgs.engine.postgres.ProvidersProxy.Outage;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A database that is far away, or behind a proxy that has troubles of its own. */
@Tag("slow")
class ProxyTest extends OnThreads {
  private static final Key ANY = Key.of(Space.OBJECT, 1 << 30);

  private final String url = TestDatabase.newWorld();

  @ParameterizedTest
  @EnumSource(names = {"AT_LOGIN", "IN_SESSION"})
  void aNodeWaitsOutAnOutageThatAProxyCallsAnInternalError(Outage outage) throws Exception {
    try (var proxy = new ProvidersProxy(Duration.ZERO)) {
      TestWorld node = start(proxy.before(url));
      TestLink ann = enter(node, "ann");
      proxy.set(outage);
      assertThatThrownBy(() -> node.store().read(ANY))
          .isInstanceOf(StoreUnavailableException.class);
      ann.send("during");
      // The first renewal meets the old connection, and the second the login.
      InCluster.clusterOf(node.engine()).setState(Cluster.State.SERVING);
      InCluster.clusterOf(node.engine()).setState(Cluster.State.SERVING);
      node.await(() -> proxy.errorsSent(outage) >= 2);
      assertThatThrownBy(() -> start(proxy.before(url)))
          .hasMessageContainingAll("Couldn't connect to compute node", "Try again shortly");

      proxy.set(Outage.NONE);
      assertThat(ann.next()).isEqualTo("noted during");
      assertThat(Journal.of(node)).containsExactly("during");
      assertThat(node.engine().fatal()).isNotDone();
      kill(node);
    }
  }

  @Test
  void anInternalErrorOfPostgresItselfIsNotWaitedOut() {
    assertThatThrownBy(
            () -> TestDatabase.execute(url, "DO $$ BEGIN RAISE USING ERRCODE = 'XX000'; END $$"))
        .isInstanceOf(StoreFailedException.class);
  }

  @Test
  void aPoolThatCannotBeSetUpSaysWhy() {
    var asked =
        new Database(
            TestDatabase.config(
                url.replace(":" + TestDatabase.shared().port(), ":" + TestDatabase.freePort())));
    var source = asked.source("test", Duration.ofSeconds(5));
    try (var pool = new ReadPool(source, "", 1, Duration.ZERO, System::nanoTime)) {
      assertThatThrownBy(() -> pool.execute("SELECT 1"))
          .isInstanceOf(StoreUnavailableException.class)
          .hasMessageContaining("refused");
    }
  }

  @Test
  void aNodeJoinsADatabase280MillisecondsAwayAndFollowsItsClock() throws Exception {
    try (var proxy = new ProvidersProxy(Duration.ofMillis(280));
        var store =
            PostgresStore.join(
                TestDatabase.config(proxy.before(url), "sgs.cluster.read.connections=1"))) {
      var learnt = new CompletableFuture<Long>();
      store
          .cluster()
          .listen(
              new Cluster.Listener() {
                @Override
                public void renewed() {
                  store.cluster().applicationMillis().ifPresent(learnt::complete);
                }

                @Override
                public void leaseLost(StoreFailedException cause) {
                  learnt.completeExceptionally(cause);
                }
              });
      // One of these waits for the only connection, for longer than it would with a near database.
      var other = CompletableFuture.supplyAsync(() -> store.read(ANY));
      assertThat(store.read(ANY).isPresent()).isFalse();
      assertThat(other.get().isPresent()).isFalse();
      assertThat(learnt.get(60, TimeUnit.SECONDS)).isGreaterThan(store.applicationMillis());
    }
  }
}
