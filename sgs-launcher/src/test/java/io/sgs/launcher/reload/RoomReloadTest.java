package io.sgs.launcher.reload;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.admin.RoomList;
import io.sgs.engine.boot.Development;
import io.sgs.engine.boot.Node;
import io.sgs.engine.boot.ReloadException.Reason;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.web.Programs;
import io.sgs.launcher.TappedTransport;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.records.SimpleRecordClient;
import io.sgs.rooms.client.EntityView;
import io.sgs.rooms.client.RoomClient;
import io.sgs.wire.rooms.Packets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A room goes on through a reload. */
@Tag("slow")
class RoomReloadTest {
  private static final String TRACK =
      """
      record Input(@Range(min = 0, max = 1) int step) {}
      static class Runner extends Entity { @Synced int x; }
      static class Track extends Room<Input> {
        @Synced int steps; @Synced int build; @Synced long gaps;
        long ticks;
        final Entities<Runner> runners = entities(Runner.class);
        protected void opened() { runners.add(new Runner()); }
        protected void tick(Tick tick) {
          build = 1;
          gaps += Math.abs(tick.number() - ++ticks);
          for (Seat seat : seats()) steps += inputOf(seat) == null ? 0 : inputOf(seat).step();
          runners.forEach(runner -> runner.x = steps);
        }
      }
      public void started(Properties settings) { Rooms.named("track", Track::new).seat("ann"); }
      static Object answer(String text) { return 0; }
      """;

  record Input(int step) {}

  record Progress(int steps, int build, long gaps) {}

  static final class Runner {
    int x;
    int hat;
  }

  @TempDir Path folder;

  private final SimpleRecordClient client =
      new SimpleRecordClient(new SimpleRecordClient.Listener() {});
  private final Semaphore arrivals = new Semaphore(0);
  private final AtomicInteger welcomes = new AtomicInteger();
  private final RoomClient room =
      new RoomClient(new TappedTransport(client.roomTransport(), this::received));

  @Test
  void aClientNoticesNothingUnlessWhatIsSentHasChanged() throws Exception {
    try (var server = new Deployment(folder, TRACK)) {
      playThroughReloads(server);
    }
  }

  @Test
  void aRoomStaysOnItsNodeOfACluster(@TempDir Path otherFolder) throws Exception {
    Programs.require(
        ScratchDatabase.isInstalled(), "This test needs PostgreSQL: apt-get install postgresql");
    try (ScratchDatabase database = ScratchDatabase.start("fsync=off")) {
      String url = "sgs.cluster.url=" + database.newWorld();
      try (var server = new Deployment(folder, TRACK, url);
          var other = new Deployment(otherFolder, TRACK, url)) {
        playThroughReloads(server);
        assertThat(other.node.engine().parts().rooms().rows()).isEmpty();
      }
    }
  }

  private void playThroughReloads(Deployment server) throws Exception {
    var address = new Properties();
    address.putAll(Map.of("host", "127.0.0.1", "port", "" + server.node.port()));
    EntityView<Runner> runners = room.entities(Runner.class);
    room.setInterpolating(false);
    client.login("ann", "", address).get(60, SECONDS);
    await(room::isLive);

    server.build(TRACK.replace("build = 1", "build = 2"));
    var reload = CompletableFuture.supplyAsync(server.node::reload);
    int sent = 0;
    // Two inputs are always on their way, so one is in the room's buffer when it is swapped.
    for (; progress().build() != 2; sent += 2) {
      int goal = sent + 1;
      room.sendInput(new Input(1));
      room.sendInput(new Input(1));
      await(() -> progress().steps() >= goal);
    }
    int all = sent;
    reload.get(60, SECONDS);
    await(() -> progress().steps() == all && runners.iterator().next().x == all);
    assertThat(welcomes).hasValue(1);

    String wider =
        TRACK
            .replace("@Synced int x;", "@Synced int x, hat;")
            .replace("runner.x = steps", "runner.hat = 9");
    assertThat(
            server.refused(
                Reason.BAD_BUILD,
                wider.replace("int x, hat;", "int x, hat; @Synced Object cloak;")))
        .contains("cloak");
    server.reload(wider);
    await(() -> runners.stream().anyMatch(runner -> runner.hat == 9));

    assertThat(runners).singleElement().satisfies(runner -> assertThat(runner.x).isEqualTo(all));
    assertThat(welcomes).hasValue(2);
    assertThat(progress().gaps()).isZero();
    assertThat(server.node.engine().parts().rooms().rows())
        .singleElement()
        .returns(0L, RoomList.Row::rewinds);
  }

  @Test
  void aBuildThatCannotReadWhatARoomHasNotYetStoredIsRefused() throws Exception {
    String haunted =
        TRACK
                .replace("long ticks;", "long ticks; Object guest;")
                .replace("build = 1;", "guest = new Ghost(); if (ticks == 1) pass(\"tick\");")
            + "static class Ghost implements Serializable {}";
    try (var server = new Deployment(folder, haunted, "sgs.rooms.checkpoint.interval=1h")) {
      Deployment.awaitArrival("tick");
      Deployment.open("tick");

      assertThat(
              server.refused(
                  Reason.UNREADABLE_WORLD,
                  TRACK.replace("long ticks;", "long ticks; Object guest;")))
          .contains("a room that is running", "Ghost");
    }
  }

  @Test
  void aRoomIsNeverCopiedInTheMiddleOfATick() throws Exception {
    // The first tick outlasts a hold, so the real start-up must not be reached during it.
    String slow =
        TRACK
            .replace("long ticks;", "long ticks; boolean halfWay;")
            .replace(
                "build = 1;",
                "halfWay = ticks == 0; if (halfWay) pass(\"tick\"); halfWay = false;");
    String checking =
        "static int calls;"
            + TRACK
                .replace("long ticks;", "long ticks; boolean halfWay;")
                .replace("build = 1;", "pass(halfWay ? \"torn\" : \"whole\");")
                .replace("Rooms.named(", "if (++calls == 2) pass(\"start\"); Rooms.named(");
    try (var server =
        new Deployment(
            folder,
            TRACK.replace("Rooms.named(", "if (CurrentServer.get().isReloaded()) Rooms.named("))) {
      server.reload(slow);
      Deployment.awaitArrival("tick");
      server.build(checking);
      var reload = CompletableFuture.supplyAsync(server.node::reload);
      assertThat(Deployment.arrivesWithin("start", Duration.ofMillis(700))).isFalse();
      List.of("tick", "start", "whole").forEach(Deployment::open);

      assertThat(reload.get(60, SECONDS)).contains("is serving");
      Deployment.awaitArrival("whole");
    }
  }

  @Test
  void inDevelopmentARoomThatKeepsFailingWaitsForTheNextBuild() throws Exception {
    var failures = new Semaphore(0);
    var development =
        new Development(Clock.SYSTEM, (what, cause) -> failures.release(), null, node -> {});
    String broken = TRACK.replace("build = 1;", "if (ticks == 0) throw new Error();");
    try (var server =
        new Deployment(folder, config -> Node.startInDevelopment(config, development), broken)) {
      assertThat(failures.tryAcquire(5, 60, SECONDS)).isTrue();
      server.reload(
          TRACK
              .replace("Rooms.named(\"track\", Track::new).seat(\"ann\");", "")
              .replace("build = 1;", "pass(\"tick\");"));

      Deployment.awaitArrival("tick");
    }
  }

  private Progress progress() {
    return room.state(Progress.class);
  }

  private void await(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + SECONDS.toNanos(60);
    for (room.update(); !condition.getAsBoolean(); room.update()) {
      assertThat(arrivals.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)).isTrue();
    }
  }

  private void received(byte[] packet) {
    welcomes.addAndGet(packet[0] == Packets.WELCOME ? 1 : 0);
    arrivals.release();
  }
}
