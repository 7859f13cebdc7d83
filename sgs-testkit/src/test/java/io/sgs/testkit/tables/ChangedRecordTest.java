package io.sgs.testkit.tables;

import static io.sgs.testkit.tables.TableGame.all;
import static io.sgs.testkit.tables.TableGame.refusalOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.tables.Table;
import io.sgs.testkit.TestServer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.IntFunction;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Boots builds whose records have one name and different components, on one world. */
class ChangedRecordTest {
  private record Build(Table<Record> table, IntFunction<Record> rows) {}

  @TempDir static Path builds;

  @RegisterExtension
  final TestServer server = TestServer.of(TableGame.class).rerunningTransactions();

  @BeforeAll
  static void compileBuilds() throws Exception {
    compile("old", "", "");
    compile("skins", ", String skin", "skin = skin == null ? \"plain\" : skin;");
    compile("shouting", ", String skin", "skin = skin == null ? null : skin.toUpperCase();");
  }

  @BeforeEach
  void bootWithNoTable() {
    TableGame.boot(server);
  }

  @Test
  void rowsFromABuildWithoutTheComponentAreFiledUnderItsDefault() throws Exception {
    put(boot("old"), 0, 10);
    assertThat(count(boot("skins", "skin"), "plain")).isEqualTo(10);

    Build old = boot("old");
    put(old, 5, 20);
    server.run(() -> old.table().remove(0));
    server.run(() -> old.table().remove(19));
    server.advance(Duration.ofMinutes(1));
    assertThat(count(boot("skins", "skin"), "plain")).isEqualTo(18);
  }

  @Test
  void aLongBacklogIsRefusedUntilItsTaskHasFiledIt() throws Exception {
    boot("skins", "skin");
    int emptyCount = server.objectCount();
    put(boot("old"), 0, 250);
    Build skins = boot("skins", "skin");

    assertThat(refusalOf(server, skins.table().by("skin")::first)).isEqualTo("index_filling");
    server.advance(Duration.ofSeconds(20));
    assertThat(count(skins, "plain")).isEqualTo(250);
    for (int id = 0; id < 250; id++) {
      int key = id;
      server.run(() -> skins.table().remove(key));
    }
    server.advance(Duration.ofHours(25));
    assertThat(server.objectCount()).isEqualTo(emptyCount);
  }

  @Test
  void aFillWaitsThroughARollback() throws Exception {
    put(boot("old"), 0, 250);
    boot("skins", "skin");
    Build old = boot("old");
    server.advance(Duration.ofMinutes(1));
    put(old, 240, 260);
    Build skins = boot("skins", "skin");
    server.advance(Duration.ofSeconds(20));

    assertThat(count(skins, "plain")).isEqualTo(260);
  }

  @Test
  void aRowThatLoadsWithAnotherValueMovesWhenItIsNextPut() throws Exception {
    put(boot("skins", "skin"), 0, 3);
    Build shouting = boot("shouting", "skin");
    Table<Record> table = shouting.table();
    server.run(() -> table.put(table.by("id").page(null, 1).rows().get(0)));
    server.run(() -> table.remove(1));

    assertThat(count(shouting, "PLAIN")).isEqualTo(1);
    assertThat(count(shouting, "plain")).isEqualTo(1);
  }

  private int count(Build build, String skin) {
    return all(server, build.table().by("skin").equalTo(skin), 100).size();
  }

  private void put(Build build, int fromId, int toId) {
    server.run(
        () -> {
          for (int id = fromId; id < toId; id++) {
            build.table().put(build.rows().apply(id));
          }
        });
  }

  @SuppressWarnings("unchecked")
  private Build boot(String name, String... index) throws Exception {
    var loader =
        new URLClassLoader(
            new URL[] {builds.resolve(name).toUri().toURL()}, getClass().getClassLoader());
    Class<?> type = loader.loadClass("Hero");
    var table = (Table<Record>) type.getField("TABLE").get(null);
    table = index.length == 0 ? table : table.index(index);
    // A boot loads the game's classes through the context loader of the kit's thread.
    server.run(() -> Thread.currentThread().setContextClassLoader(loader));
    TableGame.crashAndBoot(server, table);
    return new Build(table, (IntFunction<Record>) type.getField("ROWS").get(null));
  }

  private static void compile(String name, String component, String constructor) throws Exception {
    Path source = Files.createDirectory(builds.resolve(name)).resolve("Hero.java");
    Files.writeString(
        source,
        """
        public record Hero(int id%s) implements java.io.Serializable {
          public static final Object TABLE = io.sgs.tables.Table.of("heroes", Hero.class, "id");
          public static final java.util.function.IntFunction<Hero> ROWS = id -> new Hero(id%s);
          public Hero { %s }
        }
        """
            .formatted(component, component.isEmpty() ? "" : ", null", constructor));
    String classPath =
        Path.of(Table.class.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();
  }
}
