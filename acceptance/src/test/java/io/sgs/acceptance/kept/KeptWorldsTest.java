package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.acceptance.Shell;
import io.sgs.app.AppContext;
import io.sgs.app.Delivery;
import io.sgs.app.OnlinePlayers;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What any release stored, this one opens. See docs/compatibility.md. */
@DisabledOnOs(OS.WINDOWS)
class KeptWorldsTest {
  private static final Path KEPT = Path.of("worlds");

  @TempDir Path folder;

  static List<Path> keptWorlds() throws IOException {
    try (Stream<Path> zips = Files.list(KEPT)) {
      return zips.sorted().toList();
    }
  }

  @Test
  void thisBuildWritesAWorldFitToKeep(@TempDir Path scratch) throws Exception {
    Path zip = folder.resolve("new.zip");
    WorldWriter.write(scratch, zip);
    playOn(unpack(zip));

    String release = System.getProperty("keepWorld");
    if (release != null) {
      Path kept = KEPT.resolve(release + ".zip");
      assertThat(kept).as("a kept world, which is never replaced").doesNotExist();
      Files.copy(zip, kept);
    }
  }

  @ParameterizedTest
  @MethodSource("keptWorlds")
  void aKeptWorldIsWholeAndPlaysOn(Path zip) throws Exception {
    Path settings = unpack(zip);

    assertThat(store("check")).contains("The store is sound").doesNotContain("Warning");
    playOn(settings);
  }

  @ParameterizedTest
  @MethodSource("keptWorlds")
  void aKeptBackupIsRestoredAndPlaysOn(Path zip) throws Exception {
    Path settings = unpack(zip);
    Files.move(folder.resolve("data"), folder.resolve("lost"));

    store("restore");
    playOn(settings);
  }

  private void playOn(Path settings) throws Exception {
    try (var server = SgsServer.start(settings);
        var ann = new WireClient(server.port())) {
      var events = new ArrayList<>(Chores.DUE);
      events.add("bob was cut off");

      ann.resume(Files.readAllBytes(folder.resolve(WorldWriter.RESUME_FILE)));
      assertThat(next(ann, 5))
          .containsExactly("resumed after 1", "a letter", "a notice", "joined annex", "left");
      assertThat(next(ann, events.size())).containsExactlyInAnyOrderElementsOf(events);
      ann.say("again");
      ann.sayOnChannel("a question");
      assertThat(next(ann, 2)).containsExactly("visitor 2 said again", "guide heard a question");

      Curator.run(() -> catalogues().check());
      Curator.run(() -> catalogues().addTo());
      Curator.run(() -> catalogues().checkAdded());
      Curator.run(Exhibits::check);
      Curator.run(KeptWorldsTest::checkTheEnginesRecords);
      events.addAll(List.of("migration 1", "migration 2"));
      Curator.run(() -> assertThat(Museum.diary()).containsExactlyInAnyOrderElementsOf(events));
      checkAccounts(server);
    }
  }

  private static Catalogues catalogues() {
    return (Catalogues) AppContext.getDataManager().getBinding("catalogues");
  }

  private static void checkTheEnginesRecords() {
    assertThat(Curator.data().getServiceBinding("keys"))
        .isEqualTo(new ManagedSerializable<>("under the mat"));
    assertThat(AppContext.getChannelManager().getChannel("yard").getDelivery())
        .isEqualTo(Delivery.UNRELIABLE);
    OnlinePlayers online = AppContext.getManager(OnlinePlayers.class);
    assertThat(online.find("bob")).isNull();
    assertThat(Museum.hall().getSessions()).toIterable().containsExactly(online.find("ann"));
    // These throw if their timers are lost.
    Chores.stored().patrol.cancel();
    Chores.stored().audit.cancel();
  }

  private static void checkAccounts(SgsServer server) throws IOException {
    try (var bob = new WireClient(server.port());
        var guesser = new WireClient(server.port())) {
      guesser.logIn("bob", "a wrong password", false);
      assertThat(guesser.next()).isEqualTo("refused");
      bob.logIn("bob", WorldWriter.PASSWORD, false);
      assertThat(next(bob, 2)).containsExactly("accepted", "joined hall");
      bob.say("back");
      assertThat(bob.next()).isEqualTo("visitor 3 said back");
    }
  }

  private static List<String> next(WireClient client, int count) throws IOException {
    var frames = new ArrayList<String>();
    while (frames.size() < count) {
      frames.add(client.next());
    }
    return frames;
  }

  /** Returns the properties file of the copy. */
  private Path unpack(Path zip) throws IOException {
    try (var in = new ZipInputStream(Files.newInputStream(zip))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(in, file);
      }
    }
    return Curator.settings(folder, "sgs.app.upgrades=" + Curator.TwoMigrations.class.getName());
  }

  private String store(String command) throws Exception {
    Files.writeString(folder.resolve("class-path"), System.getProperty("java.class.path"));
    return Shell.run(
        folder,
        "\"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED"
            + " -cp \"$(cat class-path)\" io.sgs.launcher.Main store %s app.properties"
                .formatted(command));
  }
}
