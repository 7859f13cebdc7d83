package io.sgs.engine.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestWorld;
import io.sgs.kernel.ComponentRegistry;
import io.sgs.kernel.TransactionScheduler;
import io.sgs.server.SgsServer;
import io.sgs.server.StartupException;
import io.sgs.service.Service;
import io.sgs.service.TransactionProxy;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifeCycleTest {
  private static final String HERE = LifeCycleTest.class.getName() + "$";
  private static final List<String> events = new CopyOnWriteArrayList<>();
  private static volatile CompletableFuture<Void> hang;

  @TempDir Path root;

  @BeforeEach
  void reset() {
    events.clear();
    hang = new CompletableFuture<>();
  }

  @AfterEach
  void release() {
    hang.complete(null);
  }

  private SgsServer start(String services, String managers, String... more) {
    Properties settings = TestWorld.settings(more);
    settings.setProperty("sgs.app.root", root.resolve("data").toString());
    settings.setProperty("sgs.app.listener", Game.class.getName());
    settings.setProperty("com.sun.sgs.services", services.replace("$", HERE));
    settings.setProperty("com.sun.sgs.managers", managers.replace("$", HERE));
    return SgsServer.start(settings);
  }

  @Test
  void servicesStartInOrderBeforeTheGameAndStopInReverse() {
    start("$First:$Second", ":$Names").close();
    assertThat(events)
        .containsExactly(
            "First made",
            "Second made",
            "manager made",
            "First ready",
            "Second ready",
            "initialize sees Second",
            "Second shutdown",
            "First shutdown");
    events.clear();
    start("$Second", "$Names").close();
    assertThat(events)
        .containsExactly("Second made", "manager made", "Second ready", "Second shutdown");
  }

  @ParameterizedTest
  @CsvSource({
    "Second made, The constructor of, 1",
    "manager made, The constructor of, 2",
    "Second ready, ready() of, 2"
  })
  void aFailureStopsTheBootInOneLineAndShutsDownWhatWasMade(String step, String start, int made) {
    assertThatThrownBy(() -> start("$First:$Second", ":$Names", "fail=" + step))
        .isInstanceOf(StartupException.class)
        .hasMessageStartingWith(start + " " + HERE)
        .hasMessageEndingWith("no map for " + step + ". Fix that, or name another class.")
        .hasMessageNotContaining("\n")
        .hasCauseInstanceOf(IllegalStateException.class);
    assertThat(events)
        .filteredOn(event -> event.endsWith("shutdown"))
        .hasSize(made)
        .endsWith("First shutdown");
    assertThat(events).noneMatch(event -> event.startsWith("initialize"));
  }

  @ParameterizedTest
  @CsvSource({
    "$Absent, '', which was not found",
    "$Names, '', does not implement io.sgs.service.Service",
    "$Noting, '', which is abstract",
    "$Bare, '', 'needs the constructor public Bare(Properties, ComponentRegistry, TransactionProxy)'",
    "$First, $Game, needs the constructor public Game(First)",
    "$First:, :$Names, entry 2 of sgs.app.services is empty",
    "$First, $Names:$Names, Pair them by position"
  })
  void aWrongClassIsNamedBeforeAnythingRuns(String services, String managers, String problem) {
    assertThatThrownBy(() -> start(services, managers))
        .isInstanceOf(StartupException.class)
        .hasMessageContaining(problem)
        .hasNoCause();
    assertThat(events).isEmpty();
    assertThat(root).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"fail", "hang"})
  void aBadShutdownDoesNotStopTheOthers(String how) {
    start("$First:$Second", ":$Names", how + "=Second shutdown", "sgs.shutdown.timeout=500 ms")
        .close();
    assertThat(events).endsWith("First shutdown");
  }

  /** Notes each step from inside a transaction, to show that one can be run then. */
  public abstract static class Noting implements Service {
    private final Properties properties;
    private final TransactionProxy proxy;
    private final TransactionScheduler scheduler;

    Noting(Properties properties, ComponentRegistry components, TransactionProxy proxy) {
      this.properties = properties;
      this.proxy = proxy;
      this.scheduler = components.getComponent(TransactionScheduler.class);
      note(getName() + " made");
    }

    final void note(String step) {
      assertThat(proxy.inTransaction()).isFalse();
      try {
        scheduler.runTask(Probe.task(() -> Journal.add(step)), proxy.getCurrentOwner());
      } catch (Exception unexpected) {
        throw new AssertionError(unexpected);
      }
      events.add(step);
      if (step.equals(properties.getProperty("fail"))) {
        throw new IllegalStateException("There is\nno map for " + step + ".");
      }
      if (step.equals(properties.getProperty("hang"))) {
        hang.join();
      }
    }

    @Override
    public final String getName() {
      return getClass().getSimpleName();
    }

    @Override
    public void ready() {
      note(getName() + " ready");
    }

    @Override
    public void shutdown() {
      note(getName() + " shutdown");
    }
  }

  public static final class First extends Noting {
    public First(Properties properties, ComponentRegistry components, TransactionProxy proxy) {
      super(properties, components, proxy);
    }
  }

  public static final class Second extends Noting {
    public Second(Properties properties, ComponentRegistry components, TransactionProxy proxy) {
      super(properties, components, proxy);
    }
  }

  public static final class Bare extends Noting {
    public Bare(Properties properties, ComponentRegistry components) {
      super(properties, components, null);
    }
  }

  public static final class Names {
    private final Service service;

    public Names(Object tooGeneral) {
      throw new AssertionError();
    }

    public Names(Noting service) {
      this.service = service;
      service.note("manager made");
    }
  }

  public static final class Game implements AppListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void initialize(Properties props) {
      events.add("initialize sees " + AppContext.getManager(Names.class).service.getName());
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return null;
    }
  }
}
