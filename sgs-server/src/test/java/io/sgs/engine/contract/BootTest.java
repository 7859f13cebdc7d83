package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.later;
import static io.sgs.engine.testing.Scripts.tasks;
import static io.sgs.engine.testing.TestLink.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedObject;
import io.sgs.app.ResourceUnavailableException;
import io.sgs.engine.boot.BootException;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestWorld;
import java.io.Serializable;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BootTest extends InManualWorld {
  private static final AtomicReference<Runnable> IN_INITIALIZE = new AtomicReference<>();
  private static final AtomicReference<Runnable> IN_STARTED = new AtomicReference<>();

  public static class PlainGame implements AppListener, Serializable {
    private static final long serialVersionUID = 1;
    private int boots;
    private int logins;

    public PlainGame() {
      Journal.add("constructed");
    }

    @Override
    public void initialize(Properties props) {
      Journal.add(
          "initialize " + props.getProperty("map") + " " + props.getProperty("sgs.app.name"));
      IN_INITIALIZE.get().run();
    }

    @Override
    public void started(Properties props) {
      Journal.add("started " + ++boots + " " + props.getProperty("map"));
      IN_STARTED.get().run();
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      session.send(bytes("login " + ++logins));
      return Player.echoing(session);
    }
  }

  public static final class ManagedGame extends PlainGame implements ManagedObject {
    private static final long serialVersionUID = 1;
  }

  public static final class UnstorableGame implements AppListener {
    @Override
    public void initialize(Properties props) {}

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return null;
    }
  }

  @BeforeEach
  void doNothingMore() {
    IN_INITIALIZE.set(() -> {});
    IN_STARTED.set(() -> {});
  }

  private static String[] settings(Class<?> game) {
    return new String[] {"sgs.app.listener=" + game.getName(), "map=ice"};
  }

  @ParameterizedTest
  @ValueSource(classes = {PlainGame.class, ManagedGame.class})
  void theListenerIsMadeOnceStartedOnEveryBootAndKeepsItsFields(Class<?> game) {
    startOverWith(settings(game));
    assertThat(enter("ann").heard()).containsExactly("login 1");
    world.restart();
    assertThat(enter("ann").heard()).containsExactly("login 2");
    assertThat(journal())
        .containsExactly(
            "constructed",
            "initialize ice Test",
            "started 1 ice",
            "started 2 ice",
            "ann was cut off");
  }

  @Test
  void aFailedInitializeStoresNothingAndRunsAgainAtTheNextBoot() {
    var store = new InMemoryStore();
    IN_INITIALIZE.set(
        () -> {
          later(0, () -> Journal.add("task"));
          throw new IllegalStateException("no map");
        });
    assertThatThrownBy(() -> TestWorld.manual(store, settings(PlainGame.class)))
        .isInstanceOf(BootException.class)
        .hasMessageContaining("initialize")
        .hasRootCauseMessage("no map");
    doNothingMore();
    try (var again = TestWorld.manual(store, settings(PlainGame.class))) {
      assertThat(Journal.of(again))
          .containsExactly("constructed", "initialize ice Test", "started 1 ice");
    }
  }

  @Test
  void aRetriedInitializeGetsAFreshListener() {
    var attempts = new AtomicInteger();
    IN_INITIALIZE.set(
        () -> {
          if (attempts.incrementAndGet() < 3) {
            throw new ResourceUnavailableException("not yet");
          }
        });
    startOverWith(settings(PlainGame.class));
    assertThat(attempts).hasValue(3);
    assertThat(journal()).containsExactly("constructed", "initialize ice Test", "started 1 ice");
  }

  @Test
  void aFailureInStartedFailsTheBoot() {
    IN_STARTED.set(
        () -> {
          throw new IllegalStateException("no database");
        });
    assertThatThrownBy(() -> TestWorld.manual(settings(PlainGame.class)))
        .isInstanceOf(BootException.class)
        .hasRootCauseMessage("no database");
  }

  @Test
  void bootCallbacksHaveNoTimeLimit() {
    var attempts = new AtomicInteger();
    Runnable slow =
        () -> {
          attempts.incrementAndGet();
          while (tasks().shouldContinue()) {
            Thread.onSpinWait();
          }
          data().nextBoundName(null);
        };
    IN_INITIALIZE.set(slow);
    IN_STARTED.set(slow);
    TestWorld.threaded(
            new InMemoryStore(),
            "sgs.app.listener=" + PlainGame.class.getName(),
            "sgs.task.timeout=1 ms",
            "sgs.task.continue=30 ms")
        .close();
    assertThat(attempts).hasValue(2);
  }

  @Test
  void tasksWaitUntilTheGameHasStarted() {
    IN_INITIALIZE.set(() -> later(0, () -> Journal.add("task")));
    startOverWith(settings(PlainGame.class));
    assertThat(journal()).endsWith("started 1 ice", "task");
  }

  @Test
  void aListenerThatCannotBeStoredFailsTheBoot() {
    assertThatThrownBy(() -> TestWorld.manual(settings(UnstorableGame.class)))
        .isInstanceOf(BootException.class)
        .hasMessageContaining("Serializable");
  }
}
