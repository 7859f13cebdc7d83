package io.sgs.engine.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.ClientSessionListener;
import io.sgs.engine.postgres.OnPostgres;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Outside;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
class OtherBuildExceptionTest {
  private record HeldBack(Outside<AtomicInteger> attempts)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {}

    @Override
    public void disconnected(boolean graceful) {
      if (attempts.get().incrementAndGet() < 100) {
        throw new OtherBuildException("The other build still runs.");
      }
      Journal.add("disconnected");
    }
  }

  /** After any other retryable exception, such an event is soon given up. */
  @Test
  void anEventOfASessionThatHasEndedWaitsAsLongAsItTakes() {
    Outside<AtomicInteger> attempts = Outside.counter();
    try (TestWorld world = TestWorld.manual()) {
      world.onLogin(session -> new HeldBack(attempts));
      TestLink link = world.login("ann");
      assertThat(link.next()).isEqualTo("accepted");
      link.logout();
      world.advance(Duration.ofMinutes(5));
      assertThat(Journal.of(world)).containsExactly("disconnected");
    }
  }
}
