package io.sgs.acceptance.kept;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.engine.boot.Node;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads every value of a kept fair, and plays on in it.
 *
 * @param hall a player who hears the museum's announcements
 */
record FairTour(Path settings, Node server, MuseumClock clock, WireClient hall) {
  /** What the fair's pending work announces once the world is opened, in any order. */
  static final List<String> DUE =
      List.of(
          "season 1 ended",
          "season 2 ended",
          "matched [a:1, b:1, c:1, d:1]",
          "fair/lee:2 joined team 1 of the final",
          "the wreck broke with [fair/rex], [Pass[team=1], a spanner] unhandled and 1 horses",
          "the carousel started",
          "[opened, +fair/eve, +fair/fay, +fair/gus, +fair/ivy, start,"
              + " Misfire[] failed, +fair/hal, -fair/fay, a coin, -fair/ivy]"
              + " [fair/eve in 1, fair/gus watches, fair/hal in 3]"
              + " [grey at 0.0 of nobody in 0, red at 50.0 of fair/eve in 1,"
              + " red at 150.0 of fair/hal in 3]");

  /** Whether the world in this folder has a fair. That of 0.1.0 has none. */
  static boolean isIn(Path folder) {
    return Files.exists(folder.resolve(FairWriter.GUSS_PLACE));
  }

  void take() throws Exception {
    Inventory.await(
        settings,
        "the libraries' tasks to run",
        world ->
            world.hasNone(
                "FillIndex", "DropIndex", "DropTask", "Claims$TimeOut", "Claims$ReportFailure"));
    Curator.run(Members::check);
    Curator.run(Tournament::check);
    Curator.run(Scores::check);
    Curator.run(Scores::playOn);
    Curator.run(Prizes::check);
    Curator.run(Prizes::playOn);
    assertThat(Watchman.epoch.get(30, SECONDS)).as("the epoch of the third boot").isEqualTo(3);
    logInByEachCredential();
    getMatched();
    closeTheCarousel();
    assertThat(BackEnd.tell(server, "somebody")).startsWith("422").contains("key_reused");
    assertThat(BackEnd.tell(server, "nobody")).startsWith("200");

    clock.skipADay();
    assertThat(hall.next()).isEqualTo("season 3 ended");
  }

  private void logInByEachCredential() throws Exception {
    assertThat(accountOf(Members.EVES_LOGIN, WorldWriter.PASSWORD)).contains(Members.EVE);
    assertThat(accountOf("sgs/device", Members.EVES_DEVICE)).contains(Members.EVE);
    assertThat(accountOf("", Members.tokenOf("user-7"))).contains(Members.EVE);
    Curator.run(
        () ->
            Accounts.get().resetPassword(remembered("reset code", String.class), "a new password"));
    assertThat(accountOf(Members.EVES_LOGIN, "a new password")).contains(Members.EVE);
    try (var banned = new WireClient(server.port())) {
      banned.logIn("sgs/device", Members.BANNED_DEVICE, false);
      assertThat(banned.next()).isEqualTo("refused");
    }
  }

  /** Logs in, asks for the account, and logs out. */
  private String accountOf(String name, String secret) throws IOException {
    try (var player = new WireClient(server.port())) {
      player.logIn(name, secret, false);
      assertThat(player.next()).isEqualTo("accepted");
      player.say(FairWriter.STATE_VERSION);
      player.through("{\"id\":1");
      player.say("{\"id\":2,\"request\":\"GetAccount\",\"body\":{}}");
      String answer = player.next();
      player.logOut();
      return answer;
    }
  }

  /** Gus is the fourth player for the party and the ticket that were waiting. */
  private void getMatched() throws Exception {
    try (var gus = new WireClient(server.port())) {
      gus.resume(Files.readAllBytes(settings.resolveSibling(FairWriter.GUSS_PLACE)));
      assertThat(gus.next()).isEqualTo("resumed after 1");
      gus.say("{\"id\":2,\"request\":\"Play\",\"body\":{\"pool\":\"waiting\"}}");
      assertThat(gus.through("{\"id\":2")).last().asString().doesNotContain("error");
      assertThat(hall.next()).isEqualTo("matched [fair/gus:1, fair/pam+fair/pat:7, fair/sol:5]");
    }
    Curator.run(() -> Tournament.QUEUE.enqueue("fair/kim", new Tournament.Skill("late", 6)));
    assertThat(hall.next()).isEqualTo("fair/kim:6 joined team 1 of the final");
  }

  private void closeTheCarousel() throws Exception {
    Curator.run(
        () -> {
          RoomHandle carousel = remembered("carousel", RoomHandle.class);
          assertThat(List.of(Rooms.find("carousel"), Rooms.roomOf(Members.EVE)))
              .containsOnly(carousel);
          assertThat(carousel.spectators()).containsExactly(Members.GUS);
          carousel.seat("fair/joy", new Carousel.Pass(1));
          carousel.close();
        });
    assertThat(hall.next())
        .isEqualTo(
            "the carousel closed with [fair/eve, fair/hal, fair/joy], [] unhandled and 4 horses");
  }

  private static <T> T remembered(String name, Class<T> type) {
    return type.cast(((ManagedSerializable<?>) AppContext.getDataManager().getBinding(name)).get());
  }
}
