package io.sgs.acceptance.kept;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.Delivery;
import io.sgs.app.OnlinePlayers;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.auth.PasswordAccounts;
import io.sgs.engine.boot.Node;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Owner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipOutputStream;

/**
 * Writes a zip of a museum's world, and of the requests that resume its sessions. The world is
 * taken from under running servers, so it is as a kill would leave it.
 */
final class WorldWriter {
  static final String PASSWORD = "open sesame";
  static final String ANNS_PLACE = "resume-ann.bin";
  static final String GUESTS_PLACE = "resume-cat.bin";
  static final String DUMP = "world.sql";

  private static final String MIGRATED = "sgs.app.upgrades=" + Curator.OneMigration.class.getName();

  private WorldWriter() {}

  /** Takes the data and a backup in the second boot, when part is in tables and part in the log. */
  static void write(Path scratch, Path zip) throws Exception {
    var clock = new MuseumClock(MuseumClock.FOUNDED);
    stock(clock, Curator.settings(scratch));
    Path settings = Curator.settings(scratch, MIGRATED, Fair.SETTINGS);
    Chores.held = true;
    try (var server = clock.start(settings);
        var bob = new WireClient(server.port());
        var out = new ZipOutputStream(Files.newOutputStream(zip))) {
      visit(server, bob, scratch, out);
      FairWriter.write(settings, server, clock, out);
      leaveWorkUndone(settings, Space.PLAYER, Space.LOG_RETENTION);
      Zips.pack(scratch, "data/world", out);
      server.backUp(); // This empties the log, so it comes after.
      Zips.pack(scratch, "backups", out);
    } finally {
      Chores.held = false;
    }
  }

  /** Takes a dump after ann has moved, so that what she has yet to hear is in two nodes' logs. */
  static void writeOnTwoNodes(Path scratch, MuseumDatabase database, Path zip) throws Exception {
    var clock = new MuseumClock(MuseumClock.FOUNDED);
    stock(clock, Curator.settings(scratch, database.setting()));
    Path settings = Curator.settings(scratch, MIGRATED, Fair.SETTINGS, database.setting());
    Chores.held = true;
    try (var first = clock.start(settings);
        var second = clock.start(settings);
        var bob = new WireClient(first.port());
        var out = new ZipOutputStream(Files.newOutputStream(zip))) {
      visit(first, bob, scratch, out);
      try (var ann = new WireClient(second.port())) {
        ann.resume(Files.readAllBytes(scratch.resolve(ANNS_PLACE)));
        ann.through("a letter");
        Curator.dropped.drainPermits();
      }
      awaitDrop();
      FairWriter.write(settings, second, clock, out);
      leaveWorkUndone(settings, Space.DELIVERY, Space.META);
      Files.writeString(scratch.resolve(DUMP), database.dump());
      Zips.pack(scratch, DUMP, out);
    } finally {
      Chores.held = false;
    }
  }

  private static void stock(MuseumClock clock, Path settings) throws Exception {
    try (var server = clock.start(settings)) {
      Curator.run(WorldWriter::stock);
    }
  }

  private static void stock() {
    AppContext.getDataManager().setBinding("catalogues", new Catalogues());
    Gallery.stock();
    Prizes.stock();
    Curator.data().setServiceBinding("keys", new ManagedSerializable<>("under the mat"));
    PasswordAccounts accounts = AppContext.getManager(PasswordAccounts.class);
    for (String name : List.of("ann", "bob", Gallery.GUEST, "two  spaces")) {
      accounts.setPassword(name, PASSWORD.toCharArray());
    }
  }

  /** Bob stays. The other two lose their links, and are each sent something. */
  private static void visit(Node server, WireClient bob, Path scratch, ZipOutputStream out)
      throws Exception {
    bob.logIn("bob", PASSWORD, false);
    assertThat(bob.next()).isEqualTo("accepted");
    Files.write(
        scratch.resolve(ANNS_PLACE),
        sayAndDrop(server, "ann", PASSWORD, "hello", "visitor 2 said"));
    String request = "{\"id\":1,\"request\":\"Hang\",\"body\":{\"title\":\"Morning\"}}";
    Files.write(
        scratch.resolve(GUESTS_PLACE),
        sayAndDrop(server, Gallery.GUEST, PASSWORD, request, "{\"id\":1"));
    Zips.pack(scratch, ANNS_PLACE, out);
    Zips.pack(scratch, GUESTS_PLACE, out);
    Curator.run(
        () -> {
          AppContext.getManager(OnlinePlayers.class).send("ann", UTF_8.encode("a letter"));
          Gallery.ROOMS.map("east").put("door", new Gallery.Painting("Dusk", List.of(1908)));
        });
  }

  static byte[] sayAndDrop(Node server, String name, String password, String text, String answer)
      throws Exception {
    byte[] place;
    Curator.dropped.drainPermits();
    try (var client = new WireClient(server.port())) {
      client.logIn(name, password, true);
      assertThat(client.next()).isEqualTo("accepted");
      client.say(text);
      client.through(answer);
      place = client.settle();
    }
    awaitDrop();
    return place;
  }

  private static void awaitDrop() throws InterruptedException {
    assertThat(Curator.dropped.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
  }

  /** Returns once the world has every kind of record, but for those that its store never has. */
  private static void leaveWorkUndone(Path settings, Space... unused) throws Exception {
    Curator.run(
        () -> {
          AppContext.getDataManager().setBinding("chores", new Chores());
          Museum.hall().send(UTF_8.encode("a notice"));
          var ann = AppContext.getManager(OnlinePlayers.class).find("ann");
          Channel annex =
              AppContext.getChannelManager().createChannel("annex", null, Delivery.RELIABLE);
          annex.join(ann).leave(ann);
        });
    Curator.runFor(new Curator.Docent("dan"), () -> Chores.schedule("swept"));
    Curator.runFor(Owner.SYSTEM_IDENTITY, () -> Chores.schedule("aired"));

    // A checkpoint is saved a few seconds after a delivery.
    Set<Space> kinds = EnumSet.complementOf(EnumSet.copyOf(List.of(unused)));
    Inventory world =
        Inventory.await(settings, kinds.toString(), found -> found.spaces().containsAll(kinds));
    assertThat(world.forms())
        .contains(Exhibits.Case.class.getName() + " 2", Exhibits.SealedCase.class.getName() + " 1");
    // This schedules the record layer's sweep, which runs ten seconds later.
    Curator.run(() -> new Gallery().started(new Properties()));
  }
}
