package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.engine.boot.Node;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipOutputStream;

/** Adds the fair to a museum that is being written, and leaves all its work under way. */
final class FairWriter {
  static final String GUSS_PLACE = "resume-gus.bin";
  static final String STATE_VERSION =
      "{\"id\":1,\"request\":\"sgs/version\",\"body\":{\"version\":%d}}".formatted(Fair.VERSION);

  private FairWriter() {}

  /** The server must be the one that started last, since the curator's transactions run there. */
  static void write(Path settings, Node server, MuseumClock clock, ZipOutputStream out)
      throws Exception {
    Postponement.begin();
    Curator.run(() -> new Fair().started(new Properties()));
    Curator.run(() -> Scores.playSeason(1));
    clock.skipADay();
    Curator.run(() -> Scores.playSeason(2));
    clock.skipADay();
    Curator.run(Scores::store);
    Curator.run(Prizes::store);
    Curator.run(Members::store);
    Curator.run(() -> Accounts.get().linkProvider(Members.EVE, Members.tokenOf("user-7")));
    Curator.run(() -> remember("reset code", Accounts.get().newResetCode(Members.EVE)));
    Curator.run(Tournament::store);
    assertThat(BackEnd.tell(server, "nobody")).startsWith("200");
    leaveGusAway(server, settings.getParent(), out);
    openRooms(settings);
    Inventory.await(
        settings,
        "the queue's proposals",
        world ->
            world.hasAll(
                "Claims$StartMatch", "Claims$Backfill", "Claims$TimeOut", "Claims$ReportFailure"));
  }

  /** His session has stated its version, without which the fair would refuse his next request. */
  private static void leaveGusAway(Node server, Path folder, ZipOutputStream out) throws Exception {
    Files.write(
        folder.resolve(GUSS_PLACE),
        WorldWriter.sayAndDrop(
            server, "sgs/device", Members.GUSS_DEVICE, STATE_VERSION, "{\"id\":1"));
    Zips.pack(folder, GUSS_PLACE, out);
  }

  private static void openRooms(Path settings) throws Exception {
    Carousel.ended.drainPermits();
    Curator.run(
        () -> {
          RoomHandle carousel = Rooms.named("carousel", () -> new Carousel(false));
          carousel.setListener(new Carousel.Attendant("carousel"));
          carousel.seat(Members.EVE, new Carousel.Pass(1));
          carousel.seat("fair/fay", new Carousel.Pass(2));
          carousel.spectate(Members.GUS);
          carousel.spectate(Carousel.DISMISSED);
          carousel.send(Carousel.START);
          remember("carousel", carousel);

          RoomHandle wreck = Rooms.open(new Carousel(true));
          wreck.setListener(new Carousel.Attendant("wreck"));
          wreck.seat("fair/rex", new Carousel.Pass(1));
          wreck.send("a spanner");
          wreck.close();
        });
    Inventory.await(settings, "a task to fail", world -> world.hasAll("RoomMessage$Failed"));
    Curator.run(
        () -> {
          RoomHandle carousel = Rooms.find("carousel");
          carousel.seat("fair/hal", new Carousel.Pass(3));
          carousel.unseat("fair/fay");
          carousel.send("a coin");
        });
    assertThat(Carousel.ended.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
  }

  private static void remember(String name, Serializable value) {
    AppContext.getDataManager().setBinding(name, new ManagedSerializable<>(value));
  }
}
