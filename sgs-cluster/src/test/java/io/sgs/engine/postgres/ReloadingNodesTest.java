package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.sgs.engine.cluster.BuildGuard;
import io.sgs.engine.net.Events;
import io.sgs.engine.web.JavaPlayer;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** Nodes reload one after the other, between a plain build and a rich one with a field more. */
@Tag("slow")
public class ReloadingNodesTest {
  private static final String GAME =
      """
      import io.sgs.app.*;
      import io.sgs.engine.postgres.ReloadingNodesTest;
      import java.io.Serializable;
      import java.nio.ByteBuffer;
      import java.util.Properties;
      import static java.nio.charset.StandardCharsets.UTF_8;

      public class Game implements AppListener, Serializable {
        static Hero hero(String name) { return (Hero) AppContext.getDataManager().getBinding(name); }
        public void initialize(Properties properties) {
          AppContext.getDataManager().setBinding("hero", new Hero());
          AppContext.getDataManager().setBinding("starts", new Count());
        }
        public void started(Properties properties) {
          if (CurrentServer.get().isReloaded()) {
            ReloadingNodesTest.starting.accept(Game.class, () -> hero("hero").gold++);
            starts().value++;
          }
        }
        static Count starts() { return (Count) AppContext.getDataManager().getBinding("starts"); }
        public ClientSessionListener loggedIn(ClientSession session) {
          return new Player(AppContext.getDataManager().createReference(session));
        }
      }
      class Count implements ManagedObject, Serializable { int value; }
      class Hero implements ManagedObject, Serializable { int gold; /* int gems; */ }
      record Player(ManagedReference<ClientSession> session) implements ClientSessionListener, Serializable {
        public void receivedMessage(ByteBuffer message) {
          String order = UTF_8.decode(message).toString();
          session.get().send(UTF_8.encode(order + " " + obey(order)));
        }
        private Object obey(String order) {
          Hero hero = Game.hero("hero");
          switch (order) {
            case "earn" -> hero.gold++;
            /* case "mine" -> hero.gems++; */
            case "starts" -> { return Game.starts().value; }
            case "count" -> { return ++Game.starts().value; }
            default -> {}
          }
          return hero.gold /* + "/" + hero.gems */;
        }
        public void disconnected(boolean graceful) {}
      }
      """;

  private static final String PLAN =
      """
      public class Plan implements io.sgs.app.Upgrades {
        public void declare(io.sgs.app.UpgradePlan plan) { %s }
      }
      """;

  /** A reloaded build's {@code started} passes this its class, and a way to change the hero. */
  public static volatile BiConsumer<Class<?>, Runnable> starting;

  @TempDir static Path builds;
  @TempDir Path folder;

  private final Logger guardLog = (Logger) LoggerFactory.getLogger(BuildGuard.class);
  private final Events warnings = new Events();
  private final AppenderBase<ILoggingEvent> tap =
      new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent line) {
          warnings.add(line.getFormattedMessage());
        }
      };
  private final Map<SgsServer, Path> classPaths = new HashMap<>();
  private final List<JavaPlayer> players = new ArrayList<>();
  private Deployment cluster;

  @BeforeAll
  static void compile() throws IOException {
    compile("plain", GAME, "");
    compile("rich", GAME.replace("/*", "").replace("*/", ""), "");
    compile("migrating", GAME, "plan.migrate(1, cursor -> null);");
  }

  private static void compile(String build, String game, String plan) throws IOException {
    Path classes = Files.createDirectory(builds.resolve(build));
    String[] arguments = {
      "-proc:none",
      Files.writeString(classes.resolve("Game.java"), game).toString(),
      Files.writeString(classes.resolve("Plan.java"), PLAN.formatted(plan)).toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  @BeforeEach
  void open() {
    starting = (game, earn) -> {};
    tap.start();
    guardLog.addAppender(tap);
    cluster = new Deployment(folder);
  }

  @AfterEach
  void close() {
    guardLog.detachAppender(tap);
    if (cluster != null) {
      cluster.close();
    }
  }

  private SgsServer start(String build, String... more) throws IOException {
    Path classPath = Files.createTempDirectory(folder, "classes");
    install(build, classPath);
    var settings = new ArrayList<>(List.of(more));
    settings.addAll(
        List.of(
            "sgs.app.listener=Game", "sgs.app.upgrades=Plan", "sgs.app.classpath=" + classPath));
    SgsServer node = cluster.start(settings.toArray(String[]::new));
    classPaths.put(node, classPath);
    return node;
  }

  private static void install(String build, Path classPath) throws IOException {
    try (Stream<Path> files = Files.list(builds.resolve(build))) {
      for (Path file : files.toList()) {
        Files.write(classPath.resolve(file.getFileName()), Files.readAllBytes(file));
      }
    }
  }

  private String tryReload(SgsServer node, String build) throws Exception {
    install(build, classPaths.get(node));
    return Deployment.ask(node, "POST", "/api/reload");
  }

  private void reload(SgsServer node, String build) throws Exception {
    assertThat(tryReload(node, build)).startsWith("200 Build");
  }

  /** The session cannot resume, so any break in its connection would show. */
  private JavaPlayer join(SgsServer node) throws Exception {
    var player = new JavaPlayer("player" + players.size(), node.port(), "resume=false");
    players.add(player);
    player.events.expect("loggedIn");
    return player;
  }

  private static void order(JavaPlayer player, String order, String answer) throws Exception {
    player.client.send(UTF_8.encode(order));
    player.events.expect("message " + order + " " + answer);
  }

  private void orderHeldBack(JavaPlayer player, String byNode) throws Exception {
    player.client.send(UTF_8.encode("earn"));
    assertThat(warnings.next()).contains("the field Hero.gems", byNode);
  }

  @Test
  void anAddedFieldIsSparedUntilTheLastNodeHasItAndAgainOnTheWayBack() throws Exception {
    SgsServer one = start("plain");
    SgsServer two = start("plain");
    JavaPlayer ann = join(one);
    JavaPlayer bob = join(two);
    order(bob, "earn", "1");

    reload(one, "rich");
    order(ann, "mine", "1/1");
    order(bob, "look", "1");
    orderHeldBack(bob, "node 1");
    reload(two, "rich");
    bob.events.expect("message earn 2/1");

    // Node 2 has not written a hero since this reload, and still counts as a writer of that form.
    reload(two, "rich");
    reload(one, "plain");
    orderHeldBack(ann, "node 2");
    order(bob, "mine", "2/2");
    reload(two, "plain");
    ann.events.expect("message earn 3");
    order(bob, "starts", "5");
  }

  @Test
  void aLowerNodeMayDropAFieldUntilTheOldBuildIsReloadedAgain() throws Exception {
    SgsServer one = start("rich");
    SgsServer two = start("rich");
    JavaPlayer ann = join(one);
    JavaPlayer bob = join(two);
    order(bob, "mine", "0/1");

    reload(one, "plain");
    order(ann, "earn", "1");
    order(bob, "mine", "1/1");
    reload(two, "plain");
    order(ann, "earn", "2");
    assertThat(warnings.drain()).isEmpty();

    // Both the build and its form of the class are older here. Only the reload is later.
    reload(two, "rich");
    order(bob, "mine", "2/1");
    orderHeldBack(ann, "node 2");
    reload(one, "rich");
    ann.events.expect("message earn 3/1");
  }

  @Test
  void aRefusedBuildNeitherHoldsOthersBackNorEndsWhatTheServingOneSpares() throws Exception {
    SgsServer one = start("plain");
    SgsServer two = start("plain");
    JavaPlayer ann = join(one);
    JavaPlayer bob = join(two);
    reload(one, "rich");
    order(ann, "mine", "0/1");

    assertThat(tryReload(one, "migrating"))
        .startsWith("409")
        .contains("1 to run", "Stop all nodes");
    starting =
        (game, earn) -> {
          earn.run();
          throw new IllegalStateException("No map");
        };
    assertThat(tryReload(one, "plain")).startsWith("409").contains("No map");
    assertThat(tryReload(two, "rich")).startsWith("409").contains("No map");
    starting = (game, earn) -> earn.run();
    assertThat(tryReload(two, "plain")).startsWith("409").contains("Hero.gems", "node 1");
    warnings.drain();

    orderHeldBack(bob, "node 1");
    starting = (game, earn) -> {};
    reload(one, "plain");
    bob.events.expect("message earn 1");
  }

  @Test
  void aStartUpThatTheStoreRefusesCommitsOnceAndItsRehearsalNever() throws Exception {
    SgsServer one = start("plain");
    JavaPlayer ann = join(one);
    JavaPlayer bob = join(start("plain"));
    order(ann, "starts", "0");
    var runs = new AtomicInteger();
    // The other node changes the count behind the rehearsal, and behind the first real start-up.
    starting =
        (game, earn) -> {
          int run = runs.incrementAndGet();
          if (run == 1 || run == 3) {
            try {
              order(bob, "count", run == 1 ? "1" : "2");
            } catch (Exception failure) {
              throw new AssertionError(failure);
            }
          }
        };
    reload(one, "rich");
    assertThat(runs).hasValue(4);
    order(ann, "starts", "3");
  }

  @Test
  void everyMessageCountsOnceWhileNodesThatRefuseEachOtherReload() throws Exception {
    List<SgsServer> nodes = List.of(start("plain"), start("plain"));
    List<JavaPlayer> both = List.of(join(nodes.get(0)), join(nodes.get(1)));
    var answers = new ArrayList<String>();
    for (int reloads = 0; reloads < 4; reloads++) {
      for (int i = 0; i < 50; i++) {
        for (JavaPlayer player : both) {
          player.client.send(UTF_8.encode("count"));
        }
      }
      reload(nodes.get(reloads % 2), reloads < 2 ? "rich" : "plain");
    }
    for (int i = 0; i < 200; i++) {
      for (JavaPlayer player : both) {
        answers.add(player.events.next());
      }
    }
    assertThat(answers).doesNotContainNull().doesNotHaveDuplicates();
    order(both.get(0), "starts", "404");
  }

  @Test
  void anOutageGetsAnAnswerAtEachStepAndPlayGoesOnAfterIt() throws Exception {
    try (ScratchDatabase database = TestDatabase.startOwn("fsync=off")) {
      SgsServer node = start("plain", "sgs.cluster.url=" + database.newWorld());
      JavaPlayer ann = join(node);
      var runs = new AtomicInteger();
      var stopped = new AtomicBoolean();
      starting =
          (game, earn) -> {
            if (!stopped.getAndSet(true)) {
              database.stop();
            }
          };
      assertThat(tryReload(node, "rich")).startsWith("409").contains("not answering");
      assertThat(tryReload(node, "rich")).startsWith("409").contains("not answering");
      database.startAgain();
      order(ann, "earn", "1");
      order(ann, "starts", "0");

      starting =
          (game, earn) -> {
            if (runs.incrementAndGet() == 2) {
              database.stop();
            }
          };
      assertThat(tryReload(node, "rich")).startsWith("409").contains("Play is held until");
      database.startAgain();
      order(ann, "mine", "1/1");
      order(ann, "starts", "1");
      node.close();
    }
  }
}
