package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A room's checkpoint meets a build in which its classes have changed. */
@Tag("slow")
class RoomEvolutionTest {
  private static final String FIRST =
      """
      static class Gem extends Entity { @Synced int x; int worth; }
      final Entities<Gem> gems = entities(Gem.class);
      protected void opened() { gems.add(new Gem()).x = 7; }
      protected void tick(Tick tick) { System.out.println("ticked"); }
      """;

  private static final String GROWN =
      """
      static class Gem extends Entity { @Synced int x, y; }
      static class Bat extends Entity {}
      final Entities<Bat> bats = entities(Bat.class);
      final Entities<Gem> gems = entities(Gem.class);
      protected void tick(Tick tick) {
        Gem gem = gems.iterator().next();
        System.out.println("ticked " + gem.x + " " + gem.y + " " + bats.size() + " " + (bats.add(new Bat()).id() != gem.id()));
      }
      """;

  private static final String BROKEN = FIRST.replace("int worth", "String worth");

  @TempDir Path folder;

  @Test
  void aSafeChangeGoesOnFromTheCheckpointAndAnUnsafeOneFailsTheCheck() throws Exception {
    Files.writeString(
        folder.resolve("app.properties"),
        "sgs.app.name=Test\nsgs.net.address=127.0.0.1\nsgs.net.port=0\nsgs.app.listener=G\n");
    assertThat(firstTick(build("first", FIRST))).isEqualTo("ticked");

    assertThat(check("first", 0))
        .containsExactly("The store is sound, and this build can read all of it.");
    assertThat(check(build("broken", BROKEN), 1))
        .anyMatch(line -> line.contains("G$Cave$Gem.worth"));
    assertThat(check(build("grown", GROWN), 0)).anyMatch(line -> line.contains("G$Cave$Gem.worth"));
    assertThat(firstTick("grown")).isEqualTo("ticked 7 0 0 true");
  }

  private String build(String version, String members) throws IOException {
    Path source = Files.createDirectories(folder.resolve(version)).resolve("G.java");
    Files.writeString(
        source,
        """
        import io.sgs.app.*; import io.sgs.rooms.*;
        public class G implements AppListener, java.io.Serializable {
          record Input() {}
          static class Cave extends Room<Input> { %s }
          public void initialize(java.util.Properties settings) { Rooms.open(new Cave()).seat("ann"); }
          public ClientSessionListener loggedIn(ClientSession session) { return null; }
        }
        """
            .formatted(members));
    String[] arguments = {
      "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return version;
  }

  private String firstTick(String version) throws Exception {
    try (Child server = Child.server(folder, "-Dsgs.app.classpath=" + version, "app.properties")) {
      String line = server.awaitLine("ticked");
      server.terminate();
      server.exitStatus();
      return line;
    }
  }

  private List<String> check(String version, int status) throws Exception {
    try (Child child =
        Child.sgs(folder, "store", "check", "-Dsgs.app.classpath=" + version, "app.properties")) {
      List<String> output = child.output();
      assertThat(child.exitStatus()).as("%s %s", output, child.errors()).isEqualTo(status);
      return output;
    }
  }
}
