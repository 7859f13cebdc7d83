package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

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
import java.util.concurrent.atomic.AtomicInteger;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the check and the boot say of a build whose stored classes have gained fields. */
@Tag("slow")
class AddedFieldsTest {
  private static final String FIRST =
      """
      record Item(int count) implements Serializable {}
      record Hat(int size) implements Serializable {}
      record Walker(int x, List<Hat> hats) implements Serializable {}
      static class Hero implements ManagedObject, Serializable { int gold; }

      // The one walker comes after all the items, both by name and by id.
      public void initialize(Properties settings) {
        for (int n = 0; n < 3000; n++) {
          MapKind.of("bag", Item.class).map("m" + n % 200).put("k" + n, new Item(n));
        }
        MapKind.of("zone", Walker.class).map("cave").put("ann", new Walker(1, List.of(new Hat(7))));
        AppContext.getDataManager().setBinding("hero", new Hero());
      }
      """;

  private static final String CARELESS =
      """
      record Item(int count) implements Serializable {}
      record Hat(int size, String colour) implements Serializable {}
      record Walker(int x, List<Hat> hats, String skin) implements Serializable {}
      static class Hero implements ManagedObject, Serializable { int gold; }
      """;

  private static final String CAREFUL =
      """
      record Item(int count, int wear) implements Serializable {}
      record Hat(int size, @org.jspecify.annotations.Nullable String colour) implements Serializable {}
      record Walker(int x, List<Hat> hats, String skin) implements Serializable {
        Walker { skin = skin == null ? "plain" : skin; }
      }
      static class Being implements Serializable { int lives = 3; }
      static class Hero extends Being implements ManagedObject {
        int gold = 5, level = 1, wins, losses = 0;
        List<String> titles = new ArrayList<>(), friends = new ArrayList<>();
        transient Object cache = "";
        private void readObject(ObjectInputStream in) throws Exception { in.defaultReadObject(); repair(); }
        private void repair() { if (friends == null) friends = new ArrayList<>(); }
      }
      """;

  private static final String DEMANDING =
      """
      record Item(int count) implements Serializable {}
      record Hat(int size) implements Serializable {}
      record Walker(int x, List<Hat> hats, String skin) implements Serializable {
        static final Skins SKINS = AppContext.getManager(Skins.class);
        public String skin() { throw new AssertionError("no skin"); }
      }
      static class Hero implements ManagedObject, Serializable { int gold; }
      public record Skins(Tailor service) {}
      public static class Tailor implements io.sgs.service.Service {
        public Tailor(Properties all, io.sgs.kernel.ComponentRegistry parts, io.sgs.service.TransactionProxy proxy) {}
        public String getName() { return "tailor"; }
        public void ready() {}
        public void shutdown() {}
      }
      protected void booted(Properties settings) { Objects.requireNonNull(Walker.SKINS); }
      """;

  private static final String FIX =
      " is null in stored entries. Mark it @Nullable, or give it a default in the record's constructor";

  @TempDir Path folder;

  @BeforeEach
  void makeTheWorld() throws IOException {
    Files.writeString(
        folder.resolve("app.properties"),
        """
        sgs.app.name=Test
        sgs.net.address=127.0.0.1
        sgs.net.port=0
        sgs.app.listener=G
        """);
    Node.start(build("first", FIRST)).close();
  }

  @Test
  void aComponentThatOldEntriesLackFailsTheCheckAndIsNamedAtBoot() throws Exception {
    Config careless = build("careless", CARELESS);

    assertThat(check(1, "careless"))
        .containsExactly(
            "Error: this build cannot send entries of mirrored maps:",
            "  Hat.colour" + FIX,
            "  Walker.skin" + FIX,
            "The check failed.");
    try (Child server = Child.server(folder, "-Dsgs.app.classpath=careless", "app.properties")) {
      assertThat(server.awaitLine("Walker.skin" + FIX)).contains("WARN");
    }
    assertThat(readsDuringBoot(careless)).isBetween(100, 300);
  }

  @Test
  void theSampleWaitsForServicesAndCannotStopTheBoot() throws Exception {
    Files.writeString(
        folder.resolve("app.properties"),
        "sgs.app.services=G$Tailor\nsgs.app.managers=G$Skins\n",
        StandardOpenOption.APPEND);
    Config demanding = build("demanding", DEMANDING);

    assertThatNoException().isThrownBy(() -> Node.start(demanding).close());
  }

  @Test
  void aDefaultPassesAndOnlyInitializersThatLoadingSkipsAreListed() throws Exception {
    build("careful", CAREFUL);

    assertThat(check(0, "careful"))
        .satisfies(lines -> assertThat(lines.get(0)).contains("Warning", "zero", "readObject"))
        .endsWith(
            "  G$Being.lives",
            "  G$Hero.level",
            "  G$Hero.titles",
            "The store is sound, and this build can read all of it.")
        .hasSize(5);
  }

  private Config build(String version, String members) throws IOException {
    Path source = Files.createDirectories(folder.resolve(version)).resolve("G.java");
    Files.writeString(
        source,
        """
        import io.sgs.app.*; import io.sgs.records.*; import java.io.*; import java.util.*;
        public class G extends RecordGame { %s protected void declare(Api api) {} }
        """
            .formatted(members));
    String[] arguments = {
      "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    var overrides = new Properties();
    overrides.setProperty("sgs.app.classpath", version);
    return Config.load(folder.resolve("app.properties"), overrides);
  }

  /** Counts the records that the scans of a boot return. */
  private static int readsDuringBoot(Config config) {
    Store real = Stores.openEmbedded(config);
    var reads = new AtomicInteger();
    InvocationHandler counter =
        (proxy, method, arguments) -> {
          Object result = method.invoke(real, arguments);
          if (result instanceof List<?> scanned) {
            reads.addAndGet(scanned.size());
          }
          return result;
        };
    Object counted =
        Proxy.newProxyInstance(Store.class.getClassLoader(), new Class<?>[] {Store.class}, counter);
    Node.start(config, () -> (Store) counted).close();
    return reads.get();
  }

  /** Returns the report, without the objects' ids. */
  private List<String> check(int status, String version) throws Exception {
    try (Child child =
        Child.sgs(folder, "store", "check", "-Dsgs.app.classpath=" + version, "app.properties")) {
      List<String> output = child.output();
      assertThat(child.exitStatus()).as("%s %s", output, child.errors()).isEqualTo(status);
      return output.stream().map(line -> line.replaceAll(" \\(object \\d+\\)", "")).toList();
    }
  }
}
