package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.Delivery;
import io.sgs.app.OnlinePlayers;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.auth.IdentityImpl;
import io.sgs.engine.boot.Node;
import io.sgs.engine.txn.Owner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Boots a kept museum, reads every value, runs what is pending, and resumes its sessions. */
final class Tour {
  private Tour() {}

  /** Writes the properties file of the next build of the game. */
  static Path settings(Path folder, String... more) throws IOException {
    return Curator.settings(
        folder,
        "sgs.app.upgrades=" + Curator.TwoMigrations.class.getName(),
        FairTour.isIn(folder) ? Fair.SETTINGS + Fair.OPEN_SETTING + "=true" : "",
        String.join("\n", more));
  }

  static void take(Path settings) throws Exception {
    var clock = new MuseumClock(MuseumClock.REOPENED);
    boolean hasFair = FairTour.isIn(settings.getParent());
    try (var server = clock.start(settings);
        var ann = new WireClient(server.port())) {
      var events = new ArrayList<>(Chores.DUE);
      events.add("bob was cut off");
      events.addAll(hasFair ? FairTour.DUE : List.of());

      ann.resume(Files.readAllBytes(settings.resolveSibling(WorldWriter.ANNS_PLACE)));
      assertThat(next(ann, 5))
          .containsExactly("resumed after 1", "a letter", "a notice", "joined annex", "left");
      assertThat(next(ann, events.size())).containsExactlyInAnyOrderElementsOf(events);
      ann.say("again");
      ann.sayOnChannel("a question");
      assertThat(next(ann, 2)).containsExactly("visitor 2 said again", "guide heard a question");

      visitGallery(server, Files.readAllBytes(settings.resolveSibling(WorldWriter.GUESTS_PLACE)));
      events.add("cat left the gallery");
      assertThat(ann.next()).isEqualTo("cat left the gallery");

      Curator.run(() -> catalogues().check());
      Curator.run(() -> catalogues().addTo());
      Curator.run(() -> catalogues().checkAdded());
      Curator.run(Exhibits::check);
      Curator.run(Tour::checkTheEnginesRecords);
      events.addAll(List.of("migration 1", "migration 2"));
      Curator.run(() -> assertThat(Museum.diary()).containsExactlyInAnyOrderElementsOf(events));
      checkAccounts(server);
      assertThat(ann.next()).isEqualTo("bob left");
      Inventory.await(
          settings,
          "the crates to be cleared",
          world -> !world.classes().contains(Chores.Crate.class.getName()));
      if (hasFair) {
        new FairTour(settings, server, clock, ann).take();
      }
    }
  }

  private static void visitGallery(Node server, byte[] place) throws IOException {
    try (var guest = new WireClient(server.port())) {
      guest.resume(place);
      assertThat(guest.next()).isEqualTo("resumed after 1");
      assertThat(guest.next()).contains("east", "[\"door\",{\"title\":\"Dusk\",\"years\":[1908]}]");
      guest.say("{\"id\":2,\"request\":\"sgs/more\",\"body\":{}}");
      assertThat(guest.next())
          .as("the rest of the snapshot")
          .contains("vault", "\"127\"", "\"129\"", "\"complete\":true")
          .doesNotContain("\"126\"");
      assertThat(guest.next()).startsWith("{\"id\":2,\"body\"");
      guest.sayOnChannel("which nobody hears");
      guest.say("{\"id\":3,\"request\":\"Hang\",\"body\":{\"title\":\"Noon\"}}");
      assertThat(String.join("\n", guest.through("{\"id\":3")))
          .containsSubsequence("[\"wall\"", "\"event\":\"Unveiled\"", "[\"east\",\"vault\"]")
          .doesNotContain("nobody");
      guest.logOut();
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
    assertThat(Gallery.ROOMS.map("vault").entries()).hasSize(Gallery.IN_VAULT);
    assertThat(AppContext.getDataManager().getBinding("staff"))
        .isEqualTo(
            new ManagedSerializable<>(List.of(Owner.SYSTEM_IDENTITY, new IdentityImpl("ann"))));
    // These throw if their timers are lost.
    Chores.stored().patrol.cancel();
    Chores.stored().audit.cancel();
  }

  private static void checkAccounts(Node server) throws IOException {
    try (var bob = new WireClient(server.port());
        var guesser = new WireClient(server.port())) {
      guesser.logIn("bob", "a wrong password", false);
      assertThat(guesser.next()).isEqualTo("refused");
      bob.logIn("bob", WorldWriter.PASSWORD, false);
      assertThat(next(bob, 2)).containsExactly("accepted", "joined hall");
      bob.say("back");
      assertThat(bob.next()).isEqualTo("visitor 3 said back");
      bob.logOut();
    }
  }

  private static List<String> next(WireClient client, int count) throws IOException {
    var frames = new ArrayList<String>();
    while (frames.size() < count) {
      frames.add(client.next());
    }
    return frames;
  }
}
