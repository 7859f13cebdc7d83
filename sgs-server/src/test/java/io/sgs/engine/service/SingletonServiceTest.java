package io.sgs.engine.service;

import static io.sgs.engine.service.Announcer.CALLS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.TestWorld;
import io.sgs.kernel.ComponentRegistry;
import io.sgs.service.TransactionProxy;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Singleton services on a lone server. */
class SingletonServiceTest {
  public static final class Namesake extends Announcer {
    public Namesake(Properties settings, ComponentRegistry components, TransactionProxy proxy) {
      super(settings, components, proxy);
    }
  }

  @BeforeEach
  void reset() {
    Announcer.reset();
  }

  @Test
  void eachBootActivatesItInAHigherEpoch() {
    try (TestWorld world = TestWorld.manual(Announcer.LISTED)) {
      assertThat(CALLS.drain()).containsExactly("lone activate 1");
      world.restart();
      assertThat(CALLS.drain())
          .containsExactly("lone deactivate, and commits", "lone shutdown", "lone activate 2");
      world.crash();
      assertThat(CALLS.drain()).containsExactly("lone activate 3");
    }
  }

  @Test
  void aFailedActivationIsReportedAndTriedAgainLessAndLessOften() {
    Announcer.during =
        call -> {
          if (call.contains("activate")) {
            throw new IllegalStateException("No bridge");
          }
        };
    try (TestWorld world = TestWorld.manual(Announcer.LISTED)) {
      world.advance(Duration.ofMillis(2999));
      assertThat(CALLS.drain()).containsExactly("lone activate 1", "lone activate 2");
      world.advance(Duration.ofMillis(1));
      assertThat(CALLS.drain()).containsExactly("lone activate 3");
      assertThat(world.failures())
          .map(failure -> failure.what() + ": " + failure.cause().getMessage())
          .hasSize(3)
          .containsOnly("Activating the service announcer: No bridge");

      world.restart();
      assertThat(CALLS.drain()).containsExactly("lone shutdown", "lone activate 4");
      Announcer.reset();
      world.advance(Duration.ofMinutes(1));
      assertThat(CALLS.drain()).containsExactly("lone activate 5");
    }
  }

  @Test
  void anActivationThatBlocksHoldsUpNeitherPlayNorTheStop() throws Exception {
    var gate = new CompletableFuture<Void>();
    Announcer.during =
        call -> {
          if (call.equals("lone activate 1")) {
            gate.join();
          }
        };
    try (TestWorld world =
        TestWorld.threaded(new InMemoryStore(), Announcer.LISTED, "sgs.shutdown.timeout=100 ms")) {
      CALLS.expect("lone activate 1");
      assertThat(world.call(() -> "served")).isEqualTo("served");
    } finally {
      gate.complete(null);
    }
    CALLS.expect("lone shutdown");
  }

  @Test
  void twoOfOneNameStopTheBoot() {
    assertThatThrownBy(() -> TestWorld.manual(Announcer.LISTED + ":" + Namesake.class.getName()))
        .hasMessageContainingAll("Namesake", "'announcer'", "a name of its own");
  }
}
