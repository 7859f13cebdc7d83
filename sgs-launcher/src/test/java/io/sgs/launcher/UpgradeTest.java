package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.boot.Node;
import io.sgs.engine.boot.Stores;
import io.sgs.engine.config.Config;
import io.sgs.engine.store.Store;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes one world through the versions of its game. */
@Tag("slow")
class UpgradeTest {
  private static final int PLAYERS = 2000;

  private static final String GAME =
      """
      public static class Listener implements AppListener, Serializable {
        public void initialize(Properties props) {
          for (int n = 0; n < 2000; n++) AppContext.getDataManager().setBinding("p" + n, new HERO(n));
        }
        public void started(Properties props) {
          for (int n = 0; n < 2000; n++) {
            var hero = (HERO) AppContext.getDataManager().getBinding("p" + n);
            if (!hero.isWhole(n) || hero.self[0] != hero) throw new AssertionError("hero " + n);
          }
        }
        public ClientSessionListener loggedIn(ClientSession session) { return null; }
      }
      """;

  // Odd players hold a Locale, which puts them in the java.io form.
  private static final String FIRST =
      """
      static class Player implements ManagedObject, Serializable {
        int gold; long copper; Player[] self = {this}; Object extra;
        Player(int n) { gold = n; copper = 7; extra = n % 2 == 0 ? null : Locale.ROOT; }
        boolean isWhole(int n) { return gold == n; }
      }
      """;

  private static final String HERO =
      """
      static class Hero implements ManagedObject, Serializable {
        long copper; int wealth; Hero[] self = {this}; Object extra;
        Hero(int n) { copper = 100L * n + 7; }
        boolean isWhole(int n) { return copper == 100L * n + 7; }
      }
      """;

  private static final String MIGRATION =
      """
      plan.migrateEach(1, Hero.class, hero -> {
        if (hero.wealth == Integer.getInteger("hang", -1)) {
          System.out.println("half-way");
          while (true) java.util.concurrent.locks.LockSupport.park();
        }
        hero.copper += 100L * hero.wealth;
      });
      """;

  private static final String RENAMES =
      "plan.renameClass(\"game.G$Player\", Hero.class); plan.renameField(Hero.class, \"gold\", \"wealth\");";

  @TempDir Path folder;

  @Test
  void aWorldLosesNothingThroughThreeVersionsAndAKill() throws Exception {
    build("first", FIRST + GAME.replace("HERO", "Player"), "");
    build("careless", HERO + GAME.replace("HERO", "Hero"), "");
    build("second", HERO + GAME.replace("HERO", "Hero"), RENAMES + MIGRATION);
    // The migration has saved every hero under its new names, so the renames can go.
    build(
        "third",
        HERO.replace("int wealth;", "") + GAME.replace("HERO", "Hero"),
        "plan.migrate(1, cursor -> { throw new AssertionError(); });");
    boot("first");

    List<String> before = store(0, "dump", "missing");
    assertThat(before.stream().filter(line -> line.contains("\"gold\":"))).hasSize(PLAYERS);
    assertThatThrownBy(() -> boot("careless"))
        .hasMessageContaining("The class game.G$Player is missing (object 2 and 1999 more)");
    assertThat(store(1, "check", "careless"))
        .anyMatch(line -> line.contains("G$Player is missing"));
    assertThat(store(0, "dump", "first")).isEqualTo(before);

    try (Child server =
        Child.server(folder, "-Dsgs.app.classpath=second", "-Dhang=1000", "app.properties")) {
      server.awaitLine("half-way");
      // The world can be read beside its server, and is then part old and part new.
      assertThat(String.join("\n", store(0, "stats", "second"))).contains("G$Player", "G$Hero");
    }
    assertThatThrownBy(() -> boot("first")).hasMessageContaining("has had migration 1");
    boot("second");
    boot("second");

    assertThat(scansDuringBoot("third")).isTrue();
    assertThat(scansDuringBoot("third")).isFalse();
    assertThat(store(0, "check", "third"))
        .containsExactly(
            "Warning: this build drops the values of:",
            "  game.G$Hero.wealth (object 2 and 1999 more)",
            "The store is sound, and this build can read all of it.");

    // A new world has nothing to migrate.
    Files.writeString(
        folder.resolve("app.properties"), "\nsgs.app.root=new", StandardOpenOption.APPEND);
    boot("third");
    boot("third");
  }

  private void build(String version, String classes, String declarations) throws IOException {
    Path source = Files.createDirectories(folder.resolve(version)).resolve("G.java");
    Files.writeString(
        source,
        """
        package game; import io.sgs.app.*; import java.io.*; import java.util.*;
        public class G implements Upgrades { %s public void declare(UpgradePlan plan) { %s } }
        """
            .formatted(classes, declarations));
    String[] arguments = {
      "-proc:none",
      "-cp",
      System.getProperty("java.class.path"),
      "-d",
      source.getParent().toString(),
      source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    Files.writeString(
        folder.resolve("app.properties"),
        """
        sgs.app.name=Test
        sgs.net.address=127.0.0.1
        sgs.net.port=0
        sgs.app.listener=game.G$Listener
        sgs.app.upgrades=game.G
        """);
  }

  private Config config(String version) {
    var overrides = new Properties();
    overrides.setProperty("sgs.app.classpath", version);
    return Config.load(folder.resolve("app.properties"), overrides);
  }

  private void boot(String version) {
    Node.start(config(version)).close();
  }

  private boolean scansDuringBoot(String version) {
    Config config = config(version);
    Store real = Stores.openEmbedded(config);
    var scanned = new AtomicBoolean();
    InvocationHandler watcher =
        (proxy, method, arguments) -> {
          if (method.getName().equals("page")) {
            scanned.set(true);
          }
          return method.invoke(real, arguments);
        };
    var watched =
        (Store)
            Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, watcher);
    Node.start(config, () -> watched).close();
    return scanned.get();
  }

  private List<String> store(int status, String command, String version) throws Exception {
    try (Child child =
        Child.sgs(folder, "store", command, "-Dsgs.app.classpath=" + version, "app.properties")) {
      List<String> output = child.output();
      assertThat(child.exitStatus()).as("%s %s", output, child.errors()).isEqualTo(status);
      return output;
    }
  }
}
