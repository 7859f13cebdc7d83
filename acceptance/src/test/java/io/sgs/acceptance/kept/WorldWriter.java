package io.sgs.acceptance.kept;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.Delivery;
import io.sgs.app.OnlinePlayers;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.auth.PasswordAccounts;
import io.sgs.engine.inspect.StoredWorld;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.RocksStore;
import io.sgs.engine.store.Space;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes a zip of a museum's data and backups, and of the request that resumes ann's session. The
 * files are taken from under a running server in its second boot, so that the world is partly in
 * tables and partly in the log, as after a kill.
 */
final class WorldWriter {
  static final String PASSWORD = "open sesame";
  static final String RESUME_FILE = "resume.bin";

  private static final String TOKEN = "token-of-the-curator";

  private static final Set<Space> CLUSTERS_ONLY = Set.of(Space.PLAYER, Space.TRAIL);

  private WorldWriter() {}

  static void write(Path scratch, Path zip) throws Exception {
    Chores.held = true;
    try {
      try (var first = SgsServer.start(Curator.settings(scratch))) {
        Curator.run(WorldWriter::stock);
      }
      Path settings =
          Curator.settings(
              scratch,
              "sgs.app.upgrades=" + Curator.OneMigration.class.getName(),
              "sgs.admin.port=0",
              "sgs.admin.token=" + TOKEN);
      try (var server = SgsServer.start(settings);
          var bob = new WireClient(server.port())) {
        bob.logIn("bob", PASSWORD, false);
        assertThat(bob.next()).isEqualTo("accepted");
        Files.write(scratch.resolve(RESUME_FILE), visitAndDrop(server));
        Curator.run(WorldWriter::leaveWorkUndone);
        awaitEveryKindOfRecord(scratch.resolve("data"));
        try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
          pack(scratch, RESUME_FILE, out);
          pack(scratch, "data/world", out);
          backUp(server); // This empties the log, so it comes after.
          pack(scratch, "backups", out);
        }
      }
    } finally {
      Chores.held = false;
    }
  }

  private static void stock() {
    AppContext.getDataManager().setBinding("catalogues", new Catalogues());
    Curator.data().setServiceBinding("keys", new ManagedSerializable<>("under the mat"));
    PasswordAccounts accounts = AppContext.getManager(PasswordAccounts.class);
    accounts.setPassword("ann", PASSWORD.toCharArray());
    accounts.setPassword("bob", PASSWORD.toCharArray());
  }

  private static byte[] visitAndDrop(SgsServer server) throws Exception {
    byte[] request;
    Curator.dropped.drainPermits();
    try (var ann = new WireClient(server.port())) {
      ann.logIn("ann", PASSWORD, true);
      assertThat(ann.next()).isEqualTo("accepted");
      assertThat(ann.next()).isEqualTo("joined hall");
      ann.say("hello");
      assertThat(ann.next()).isEqualTo("visitor 2 said hello");
      request = ann.settle();
    }
    assertThat(Curator.dropped.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
    return request;
  }

  private static void leaveWorkUndone() {
    AppContext.getDataManager().setBinding("chores", new Chores());
    var ann = AppContext.getManager(OnlinePlayers.class).find("ann");
    ann.send(UTF_8.encode("a letter"));
    Museum.hall().send(UTF_8.encode("a notice"));
    Channel annex = AppContext.getChannelManager().createChannel("annex", null, Delivery.RELIABLE);
    annex.join(ann).leave(ann);
  }

  /** A checkpoint is saved a few seconds after a delivery, and nothing tells of it. */
  private static void awaitEveryKindOfRecord(Path root) throws InterruptedException {
    for (int tries = 0; !missingKinds(root).isEmpty() && tries < 100; tries++) {
      Thread.sleep(200);
    }
    assertThat(missingKinds(root)).as("the kinds of record that this world lacks").isEmpty();
    try (RocksStore store = open(root)) {
      var world = new StoredWorld(store);
      assertThat(store.scan(KeyRange.all(Space.OBJECT), 100_000))
          .as("the classes of objects, with their forms")
          .map(object -> world.className(object.bytes()) + " " + object.bytes()[0])
          .contains(
              Exhibits.Case.class.getName() + " 2", Exhibits.SealedCase.class.getName() + " 1");
    }
  }

  private static List<Space> missingKinds(Path root) {
    try (RocksStore store = open(root)) {
      return Arrays.stream(Space.values())
          .filter(space -> !CLUSTERS_ONLY.contains(space))
          .filter(space -> store.page(KeyRange.all(space)).isEmpty())
          .toList();
    }
  }

  private static RocksStore open(Path root) {
    return RocksStore.openReadOnly(new RocksStore.Options(root, false, 1 << 20, 64));
  }

  private static void backUp(SgsServer server) throws IOException {
    URI route = URI.create("http://127.0.0.1:" + server.adminPort() + "/api/backup");
    var request = (HttpURLConnection) route.toURL().openConnection();
    request.setRequestMethod("POST");
    request.setRequestProperty("Authorization", "Bearer " + TOKEN);
    assertThat(request.getResponseCode()).isEqualTo(200);
    request.disconnect();
  }

  private static void pack(Path folder, String part, ZipOutputStream out) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve(part))) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        // RocksDB's own diary names the machine, and opening a lock's file would release the lock.
        if (!file.getFileName().toString().matches("LOG.*|(?i:.*lock)")) {
          out.putNextEntry(new ZipEntry(folder.relativize(file).toString().replace('\\', '/')));
          Files.copy(file, out);
        }
      }
    }
  }
}
