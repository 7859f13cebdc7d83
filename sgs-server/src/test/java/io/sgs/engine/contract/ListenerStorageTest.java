package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.Scripts.tasks;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.Task;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A plain listener or task is boxed, and goes with its holder. A managed one outlives it. */
class ListenerStorageTest extends InManualWorld {
  private static class Plain implements ClientSessionListener, ChannelListener, Task, Serializable {
    private static final long serialVersionUID = 1;
    int calls;

    @Override
    public void run() {
      Journal.add("call " + ++calls);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      run();
    }

    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {
      run();
    }

    @Override
    public void disconnected(boolean graceful) {
      run();
    }
  }

  private static final class Managed extends Plain implements ManagedObject {
    private static final long serialVersionUID = 1;
  }

  private static final class Neither implements ClientSessionListener, Task {
    @Override
    public void run() {}

    @Override
    public void receivedMessage(ByteBuffer message) {}

    @Override
    public void disconnected(boolean graceful) {}
  }

  private static final class Countdown implements Task, Serializable {
    private static final long serialVersionUID = 1;
    private int left = 3;

    @Override
    public void run() {
      Journal.add("left " + left);
      if (left > 1) {
        tasks().scheduleTask(this);
        left--;
      }
    }
  }

  private static Plain listener(boolean managed) {
    return managed ? new Managed() : new Plain();
  }

  private void assertTwoCallsLeft(int objects, Map<Space, Integer> before) {
    assertThat(journal()).containsExactly("call 1", "call 2");
    before.merge(Space.OBJECT, objects, Integer::sum);
    assertThat(records()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sessionListener(boolean managed) {
    world.onLogin(session -> listener(managed));
    var before = records();
    TestLink ann = enter("ann");
    ann.send("one");
    ann.logout();
    assertTwoCallsLeft(managed ? 1 : 0, before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void channelListener(boolean managed) {
    world.onLogin(Player::echoing);
    TestLink ann = enter("ann");
    var before = records();
    world.run(
        () ->
            channels()
                .createChannel("hall", listener(managed), Delivery.RELIABLE)
                .join(session("ann")));
    ann.sendOn("hall", "one");
    ann.sendOn("hall", "two");
    world.run(() -> data().removeObject(channel("hall")));
    assertTwoCallsLeft(managed ? 1 : 0, before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void periodicTask(boolean managed) {
    world.run(() -> Cell.bind("handle", 0));
    var before = records();
    world.run(
        () ->
            Cell.named("handle").content = tasks().schedulePeriodicTask(listener(managed), 10, 10));
    world.advance(ofMillis(25));
    world.run(() -> ((PeriodicTaskHandle) Cell.named("handle").content).cancel());
    assertTwoCallsLeft(managed ? 1 : 0, before);
  }

  @ParameterizedTest
  @CsvSource({"true, call 12, 1", "false, call 11, 0"})
  void aTaskIsCapturedAtCommitAndEachUseOfAPlainOneIsACopy(
      boolean managed, String second, int left) {
    int before = records().get(Space.OBJECT);
    world.run(
        () -> {
          Plain task = listener(managed);
          tasks().scheduleTask(task);
          tasks().scheduleTask(task);
          task.calls = 10;
        });
    assertThat(journal()).containsExactly("call 11", second);
    assertThat(world.count(Space.OBJECT)).isEqualTo(before + left);
  }

  @Test
  void aPlainTaskThatSchedulesItselfCarriesItsFieldsForward() {
    world.run(() -> tasks().scheduleTask(new Countdown()));
    assertThat(journal()).containsExactly("left 3", "left 2", "left 1");
  }

  @Test
  void theGameMayRemoveAManagedListenerEarly() {
    world.run(() -> data().setBinding("listener", new Managed()));
    world.onLogin(session -> (Managed) data().getBinding("listener"));
    var before = records();
    TestLink ann = enter("ann");
    world.run(
        () -> {
          var listener = (Managed) data().getBinding("listener");
          channels().createChannel("hall", listener, Delivery.RELIABLE).join(session("ann"));
          tasks().scheduleTask(listener);
          tasks().schedulePeriodicTask(listener, 0, 10);
          data().removeObject(listener);
        });
    ann.logout();
    world.run(() -> data().removeObject(channel("hall")));
    assertThat(ann.heard()).containsExactly("joined hall", "logged out");
    before.merge(Space.OBJECT, -1, Integer::sum);
    assertThat(records()).isEqualTo(before);
  }

  @Test
  void whatCannotBeStoredIsRefusedAtOnce() {
    world.onLogin(session -> new Neither());
    var before = records();
    assertThat(world.login("ann").next()).startsWith("refused");
    assertFailureOf("loggedIn").hasMessageContaining("Serializable");
    world.run(
        () -> {
          List<Runnable> uses =
              List.of(
                  () -> tasks().scheduleTask(new Neither()),
                  () -> tasks().schedulePeriodicTask(new Neither(), 1, 1),
                  () -> tasks().scheduleTaskAt(new Neither(), Instant.EPOCH),
                  () ->
                      channels()
                          .createChannel(
                              "hall", (channel, sender, message) -> {}, Delivery.RELIABLE));
          uses.forEach(
              use -> assertThatThrownBy(use::run).isInstanceOf(IllegalArgumentException.class));
        });
    assertThat(records()).isEqualTo(before);
  }
}
