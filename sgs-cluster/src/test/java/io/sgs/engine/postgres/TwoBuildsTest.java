package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.sgs.engine.cluster.BuildGuard;
import io.sgs.engine.net.Events;
import io.sgs.engine.web.JavaPlayer;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** Two builds of one game on one world. The rich one has a field, a constant and a class more. */
@Tag("slow")
class TwoBuildsTest {
  private static final String GAME =
      """
      import io.sgs.app.*;
      import java.io.Serializable;
      import java.nio.ByteBuffer;
      import static java.nio.charset.StandardCharsets.UTF_8;

      public class Game implements AppListener, Serializable {
        public void initialize(java.util.Properties properties) {
          AppContext.getDataManager().setBinding("hero", new Hero());
          AppContext.getDataManager().setBinding("sky", new Sky());
        }
        public ClientSessionListener loggedIn(ClientSession session) {
          return new Player(AppContext.getDataManager().createReference(session));
        }
      }
      enum Weather { SUN, RAIN /*, SNOW */ }
      class Sky implements ManagedObject, Serializable { Weather weather = Weather.SUN; }
      class Purse implements Serializable { int gold; /* int gems; */ }
      class Hero implements ManagedObject, Serializable { Purse purse = new Purse(); }
      class Boat implements ManagedObject, Serializable { int oars; /* int sails; */ }
      /* class Pet implements ManagedObject, Serializable {} */

      record Player(ManagedReference<ClientSession> session) implements ClientSessionListener, Serializable {
        public void receivedMessage(ByteBuffer message) {
          DataManager data = AppContext.getDataManager();
          String order = UTF_8.decode(message).toString();
          session.get().send(UTF_8.encode(order + " " + obey(order, data)));
        }
        private Object obey(String order, DataManager data) {
          if (order.startsWith("get ")) {
            try {
              return data.getBinding(order.substring(4)).getClass().getName();
            } catch (RuntimeException swallowed) {
              return "failed";
            }
          }
          Purse purse = ((Hero) data.getBinding("hero")).purse;
          switch (order) {
            case "earn" -> purse.gold++;
            case "rain" -> ((Sky) data.getBinding("sky")).weather = Weather.RAIN;
            case "launch" -> data.setBinding("boat", new Boat());
            case "row" -> ((Boat) data.getBinding("boat")).oars++;
            /* case "snow" -> ((Sky) data.getBinding("sky")).weather = Weather.SNOW; */
            /* case "mine" -> purse.gems++; */
            /* case "adopt" -> data.setBinding("pet", new Pet()); */
            default -> {}
          }
          return purse.gold /* + "/" + purse.gems */;
        }
        public void disconnected(boolean graceful) {
          if (!graceful) {
            ((Hero) AppContext.getDataManager().getBinding("hero")).purse.gold += 100;
          }
        }
      }
      """;

  @TempDir static Path builds;

  private final Logger guardLog = (Logger) LoggerFactory.getLogger(BuildGuard.class);
  private final Events warnings = new Events();
  private final AppenderBase<ILoggingEvent> tap =
      new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent line) {
          warnings.add(line.getFormattedMessage());
        }
      };
  private Deployment cluster;

  @BeforeAll
  static void compile() throws IOException {
    compile("plain", GAME);
    compile("rich", GAME.replace("/*", "").replace("*/", ""));
  }

  private static void compile(String build, String source) throws IOException {
    Path file = Files.createDirectory(builds.resolve(build)).resolve("Game.java");
    Files.writeString(file, source);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", file.toString()))
        .isZero();
  }

  @BeforeEach
  void open(@TempDir Path folder) {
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

  private SgsServer start(String build) {
    return cluster.start("sgs.app.listener=Game", "sgs.app.classpath=" + builds.resolve(build));
  }

  private static JavaPlayer join(String name, SgsServer node, String... more) throws Exception {
    var player = new JavaPlayer(name, node.port(), more);
    player.events.expect("loggedIn");
    return player;
  }

  private static void order(JavaPlayer player, String order, String answer) throws Exception {
    player.client.send(UTF_8.encode(order));
    player.events.expect("message " + order + " " + answer);
  }

  private JavaPlayer blocked(String name, SgsServer node, String order, String... warning)
      throws Exception {
    JavaPlayer player = join(name, node, "resume=true");
    player.client.send(UTF_8.encode(order));
    assertThat(warnings.next()).contains(warning);
    return player;
  }

  @Test
  void whatAnOldNodeWouldSpoilOrCannotReadWaitsUntilItsSessionMoves() throws Exception {
    SgsServer old = start("plain");
    JavaPlayer bob = join("bob", start("rich"));
    JavaPlayer reader = join("reader", old);
    order(bob, "snow", "0/0");
    order(bob, "rain", "0/0");
    order(bob, "mine", "0/1");
    order(bob, "adopt", "0/1");
    order(reader, "look", "0");
    order(reader, "get sky", "Sky");
    reader.client.logout(false);
    order(bob, "snow", "0/1");

    JavaPlayer ann = blocked("ann", old, "earn", "the field Purse.gems", "node 2", "Drain");
    JavaPlayer cat = blocked("cat", old, "get pet", "Pet", "lacks that class");
    JavaPlayer dan = blocked("dan", old, "get sky", "Weather", "another form");
    Deployment.drain(old, 600);
    ann.events.expect("reconnecting", "reconnected", "message earn 1/1");
    cat.events.expect("reconnecting", "reconnected", "message get pet Pet");
    dan.events.expect("reconnecting", "reconnected", "message get sky Sky");
    order(bob, "look", "1/1");
    old.termination().get(30, TimeUnit.SECONDS);
    List.of(ann, cat, dan).forEach(player -> player.client.logout(true));
  }

  @Test
  void aRollbackWaitsOnlyForTheLastNewerNodeAndLosesNoCallback() throws Exception {
    SgsServer old = start("plain");
    SgsServer rich = start("rich");
    JavaPlayer bob = join("bob", rich);
    order(bob, "mine", "0/1");
    bob.client.logout(false);
    bob.events.expect("disconnected true null");
    old.close();

    SgsServer restored = start("plain");
    join("leaver", restored).client.logout(true);
    assertThat(warnings.next()).contains("the field Purse.gems");
    JavaPlayer ann = join("ann", restored);
    rich.close();
    Deployment.await(restored, "/metrics", "\nsgs_sessions 1\\.0");
    order(ann, "earn", "101");
  }

  @Test
  void anOldNodeThatRestartsInADeploySparesAClassThatOnlyTheNewBuildHasWritten() throws Exception {
    SgsServer old = start("plain");
    SgsServer rich = start("rich");
    order(join("bob", rich), "launch", "0/0");
    old.close();

    JavaPlayer ann = blocked("ann", start("plain"), "row", "the field Boat.sails", "node 2");
    ann.client.logout(true);
  }

  @Test
  void aNewBuildMayDropAFieldThatALiveOldNodeWrites() throws Exception {
    SgsServer old = start("rich");
    JavaPlayer bob = join("bob", old);
    order(bob, "mine", "0/1");
    order(join("ann", start("plain")), "earn", "1");
    order(bob, "earn", "2/0");
    assertThat(warnings.drain()).isEmpty();
    assertThat(Deployment.ask(old, "GET", "/metrics"))
        .as("the refusal of the purse that the old node had cached")
        .containsPattern("\nsgs_cluster_refusals_total [1-9]");
  }
}
