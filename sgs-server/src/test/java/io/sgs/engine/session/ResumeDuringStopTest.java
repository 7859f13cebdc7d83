package io.sgs.engine.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.ClientSessionListener;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.TestWorld;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class ResumeDuringStopTest {
  private record Guest() implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {}

    @Override
    public void dropped() {
      Journal.add("dropped");
    }

    @Override
    public void resumed() {
      Journal.add("resumed");
    }

    @Override
    public void disconnected(boolean graceful) {
      Journal.add("gone");
    }
  }

  @Test
  void aRequestThatAStopOvertakesIsLeftToTheNextServer() {
    try (TestWorld world = TestWorld.manual()) {
      world.onLogin(session -> new Guest());
      var ann = new ResumingClient(world, "ann");
      var gateway = (Gateway) world.engine().gateway();
      Resumption found = gateway.sessions.resumable.find(ResumeKeys.sessionIdOf(ann.key));

      // The gateway has let the request in, and then the stop begins. In a cluster, a whole move of
      // the session can lie between those two moments.
      gateway.sessions.stop();
      ann.resumeThrough((link, request) -> gateway.resume(link, request, found));
      assertThat(ann.heard()).containsExactly("aborted");

      world.restart();
      ann.resume();
      assertThat(ann.heard()).containsExactly("resumed");
      assertThat(Journal.of(world)).containsExactly("dropped", "resumed");
    }
  }
}
