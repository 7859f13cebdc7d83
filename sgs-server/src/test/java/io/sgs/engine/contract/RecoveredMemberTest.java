package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.TestLink.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.engine.testing.Journal;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

/** After a crash a session has no connection, and game code can use it until it departs. */
class RecoveredMemberTest extends InManualWorld {
  private record Farewell(String friend) implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {}

    @Override
    public void disconnected(boolean graceful) {
      try {
        var session = (ClientSession) AppContext.getDataManager().getBinding(friend);
        channel("wake").join(session).send(null, bytes("bye"));
        Journal.add("told");
      } catch (ObjectNotFoundException departed) {
        Journal.add("alone");
      }
    }
  }

  @Test
  void aBroadcastPassesOverAMemberThatHasNoConnection() {
    world.onLogin(
        session -> {
          AppContext.getDataManager().setBinding(session.getName(), session);
          return new Farewell(session.getName().equals("ann") ? "bob" : "ann");
        });
    world.run(() -> channels().createChannel("wake", null, Delivery.RELIABLE));
    world.login("ann");
    world.login("bob");

    world.crash();

    assertThat(world.engine().fatal()).isNotDone();
    assertThat(Journal.of(world)).containsExactly("told", "alone");
  }
}
