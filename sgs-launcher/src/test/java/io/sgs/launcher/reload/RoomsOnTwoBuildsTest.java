package io.sgs.launcher.reload;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.web.Programs;
import io.sgs.perf.postgres.ScratchDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No room ends because one node of a cluster has a newer build than another. */
@Tag("slow")
class RoomsOnTwoBuildsTest {
  private static final String OLD =
      """
      record Input(int step) {}
      static class Hall extends Room<Input> {
        protected void tick(Tick tick) { if (tick.number() == 1) pass("hall"); }
        protected void closing() { pass("closing"); }
        protected void received(Object message) { pass("heard " + message); }
      }
      static Object answer(String text) { return 0; }
      public void started(Properties settings) { Rooms.named("hall", Hall::new); Rooms.named("shed", Hall::new); }
      """;

  private static final String NEW =
      OLD.replaceFirst(
          "static Object answer.*",
          """
          record Gift() implements Serializable {}
          static class Mourner implements RoomListener, Serializable {
            public void closed(ClosedRoom room) { pass("mourned"); }
          }
          static class Tower extends Room<Input> {
            protected void tick(Tick tick) { if (tick.number() == 1) pass("tower"); }
          }
          static Object answer(String text) {
            switch (text) {
              case "gift" -> Rooms.find("hall").send(new Gift());
              case "tower" -> Rooms.open(new Tower());
              default -> { Rooms.find("shed").setListener(new Mourner()); Rooms.find("shed").close(); }
            }
            return "done";
          }""");

  @TempDir Path oldFolder;
  @TempDir Path newFolder;

  @Test
  void aRoomRunsWhereItsClassesAndThoseOfItsMessagesAreKnown() throws Exception {
    Programs.require(
        ScratchDatabase.isInstalled(), "This test needs PostgreSQL: apt-get install postgresql");
    try (ScratchDatabase database = ScratchDatabase.start("fsync=off")) {
      String url = "sgs.cluster.url=" + database.newWorld();
      try (var stays = new Deployment(oldFolder, OLD, url);
          var reloads = new Deployment(newFolder, OLD, url);
          var ann = reloads.logIn()) {
        List.of("hall", "tower", "heard Gift[]", "closing", "mourned").forEach(Deployment::open);

        Deployment.awaitArrival("hall");
        reloads.reload(NEW);

        assertThat(Deployment.ask(ann, "gift")).isEqualTo("done");
        Deployment.awaitArrival("heard Gift[]");
        for (int i = 0; i < 3; i++) {
          assertThat(Deployment.ask(ann, "tower")).isEqualTo("done");
          Deployment.awaitArrival("tower");
        }

        assertThat(stays.node.engine().parts().rooms().rows()).hasSize(1);
        assertThat(reloads.node.engine().parts().rooms().rows())
            .hasSize(4)
            .allMatch(room -> room.rewinds() == 0);

        // The old build lacks the listener's class, so the room's end waits for the new one.
        assertThat(Deployment.ask(ann, "end")).isEqualTo("done");
        Deployment.awaitArrival("closing");
        assertThat(Deployment.arrivesWithin("mourned", Duration.ofMillis(300))).isFalse();
        stays.node.close();
        Deployment.awaitArrival("mourned");
      }
    }
  }
}
