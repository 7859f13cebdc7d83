package io.sgs.launcher.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.web.Programs;
import io.sgs.launcher.cluster.Mines.Dig;
import io.sgs.launcher.cluster.Mines.Enter;
import io.sgs.launcher.cluster.Mines.Open;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.server.SgsServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rooms and their players on whole servers that share a real database. */
@Tag("slow")
class RoomsOnSeveralNodesTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static ScratchDatabase database;

  private final String url = database.newWorld();
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  @TempDir Path folder;

  @BeforeAll
  static void startDatabase() {
    Programs.require(
        ScratchDatabase.isInstalled(), "This test needs PostgreSQL: apt-get install postgresql");
    database = ScratchDatabase.start("fsync=off");
  }

  @AfterAll
  static void stopDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @AfterEach
  void close() throws Exception {
    for (AutoCloseable each : opened) {
      each.close();
    }
  }

  @Test
  void aPlayerFollowsTheirSeatToTheNodeWithTheLabelAndLosesNoRequest() throws Exception {
    SgsServer east = start("east");
    SgsServer west = start("west");
    Miner ann = login("ann", east, true);
    long room = openOnceKnown(ann, "west");

    var digs = new ArrayList<CompletableFuture<Void>>();
    var entered = ann.client.request(new Enter(room));
    do {
      digs.add(ann.client.request(new Dig(room)));
    } while (!ann.resumes.tryAcquire(5, TimeUnit.MILLISECONDS) && digs.size() < 5000);
    entered.get(30, SECONDS);

    ann.awaitDug(digs.size());
    assertThat(ann.vaultWith(digs.size())).isEqualTo(upTo(digs.size()));
    assertThat(List.of(rooms(east), rooms(west))).containsExactly(0, 1);
  }

  @Test
  void aRoomHearsAtOnceFromAnotherNodeAndAFreshLoginThereFindsIt() throws Exception {
    SgsServer east = start("east");
    SgsServer west = start("west");
    Miner bob = login("bob", east, true);
    long room = openOnceKnown(bob, "west");
    try (Miner ann = login("ann", west, true)) {
      ann.enter(room);
      // No checkpoint is due for an hour, so none can be what brings this message.
      bob.ask(new Dig(room));
      ann.awaitDug(1);
    }

    Miner again = login("ann", east, true);
    again.awaitDug(1);
    assertThat(bob.resumes.availablePermits()).isZero();
  }

  @Test
  void newRoomsGoToTheLeastFullNodeUntilAllAreFull() throws Exception {
    SgsServer small = start("small", "sgs.rooms.max", "3");
    SgsServer large = start("large", "sgs.rooms.max", "6");
    Miner ann = login("ann", small, true);
    long first = openOnceKnown(ann, "large");
    for (int i = 1; i < 9; i++) {
      ann.ask(new Open(null));
    }

    assertThatThrownBy(() -> ann.ask(new Open(null)))
        .hasMessageContaining("Every node that could take the room is full");
    assertThatThrownBy(() -> ann.ask(new Open("mars")))
        .hasMessageContaining("has the label mars, and they have [large, small]");
    ann.enter(first);
    ann.await(() -> rooms(small) == 3 && rooms(large) == 6);
  }

  @Test
  void aClientThatCannotResumeIsToldWhyAndKeepsItsSession() throws Exception {
    SgsServer east = start("east");
    start("west");
    Miner ann = login("ann", east, false);
    ann.ask(new Enter(openOnceKnown(ann, "west")));

    ann.await(() -> ann.whyUnreachable != null);
    assertThat(ann.whyUnreachable).contains("runs on node 2", "not resumable");
    ann.enter(ann.ask(new Open("east")));
  }

  @Test
  void aClientThatKeepsComingBackIsToldWhy() throws Exception {
    SgsServer east = start("east");
    // This address leads back to the first node, as a proxy that is set up wrongly would.
    start("west", "sgs.cluster.advertise", "main=tcp://127.0.0.1:" + east.port());
    Miner ann = login("ann", east, true);
    ann.ask(new Enter(openOnceKnown(ann, "west")));

    ann.await(() -> ann.whyUnreachable != null);
    assertThat(ann.whyUnreachable).contains("has come back");
  }

  @Test
  void aDrainMovesARoomAndItsPlayersWhoMissNoTick() throws Exception {
    SgsServer old = start("old");
    SgsServer fresh = start("fresh");
    Miner ann = login("ann", old, true);
    openOnceKnown(ann, "fresh");
    long room = ann.ask(new Open("old"));
    Miner bob = login("bob", old, true);
    ann.enter(room);
    bob.enter(room);

    assertThat(admin(old, "POST", "/api/drain?seconds=600")).startsWith("Draining");

    for (Miner miner : List.of(ann, bob)) {
      // The game's frame loop has not run since before the drain, and must still get every event.
      assertThat(miner.resumes.tryAcquire(30, SECONDS)).isTrue();
      miner.room.update();
      int seen = miner.ticks.size();
      miner.await(() -> miner.ticks.size() > seen + 5);
      long first = miner.ticks.get(0);
      assertThat(miner.ticks)
          .isEqualTo(LongStream.range(first, first + miner.ticks.size()).boxed().toList());
      assertThat(miner.rewinds).isZero();
      assertThat(miner.resumes.availablePermits()).isZero();
    }
    old.termination().get(30, SECONDS);
    assertThat(rooms(fresh)).isEqualTo(2);
  }

  @Test
  void aRoomOfAFencedNodeGoesOnFromItsCheckpointAndItsPlayersFollow() throws Exception {
    SgsServer dies = start("dies");
    start("east");
    start("west");
    Miner ann = login("ann", dies, true);
    openOnceKnown(ann, "west");
    long room = ann.ask(new Open("dies"));
    ann.enter(room);
    ann.ask(new Dig(room));
    ann.vaultWith(1);

    execute("SELECT sgs_fence_1(1, false)");
    var dug = ann.client.request(new Dig(room));
    assertThatThrownBy(() -> dies.termination().get(30, SECONDS))
        .isInstanceOf(ExecutionException.class);
    dug.get(30, SECONDS);

    ann.awaitDug(2);
    assertThat(ann.rewinds).isEqualTo(1);
    assertThat(ann.vaultWith(2)).containsExactly(1, 2);
  }

  @Test
  void playersFindARoomThatWasOpenedOnANodeWhichHadAlreadyDied() throws Exception {
    SgsServer lives = start("lives");
    Miner ann = login("ann", lives, true);
    // These are the rows of a node that was killed just now, and whose lease has yet to run out.
    execute(
        """
        SELECT sgs_join_1(NULL, 600000, 32);
        UPDATE sgs_nodes SET state = 'SERVING', host = '127.0.0.1', acceptors = '{main}', ports = '{%d}' WHERE id = 2;
        INSERT INTO sgs_node_attributes VALUES (2,
          '{rooms.count,rooms.max,rooms.load,rooms.load.each,rooms.load.max,rooms.labels,rooms.build}',
          '{0,10,0,1,60,dead,1}')"""
            .formatted(lives.port()));
    long room = openOnceKnown(ann, "dead");
    ann.ask(new Enter(room));

    execute("SELECT sgs_fence_1(2, false)");

    ann.await(() -> ann.room.roomId() == room);
    assertThat(ann.resumes.availablePermits()).as("moves to the dead node").isZero();
  }

  @Test
  void behindABalancerADrainStillMovesRoomsAway() throws Exception {
    SgsServer fresh = start("fresh", "sgs.cluster.host", "none");
    Miner watcher = login("watcher", fresh, false);
    watcher.enter(watcher.ask(new Open(null)));
    SgsServer old = start("old", "sgs.cluster.host", "none");
    // This session keeps the node from stopping.
    login("ann", old, false).ask(new Open(null));

    admin(old, "POST", "/api/drain?seconds=600");

    watcher.await(() -> rooms(fresh) == 2);
  }

  private void execute(String statements) throws SQLException {
    try (Connection sql = DriverManager.getConnection(url);
        Statement statement = sql.createStatement()) {
      statement.execute(statements);
    }
  }

  /** A node learns of a new one as both renew their leases, and refuses its label until then. */
  private static long openOnceKnown(Miner miner, String label) throws Exception {
    long deadlineNanos = System.nanoTime() + SECONDS.toNanos(30);
    while (true) {
      try {
        return miner.ask(new Open(label));
      } catch (ExecutionException refused) {
        assertThat(refused).hasMessageContaining("has the label " + label);
        assertThat(deadlineNanos - System.nanoTime()).isPositive();
      }
    }
  }

  private static List<Integer> upTo(int last) {
    return IntStream.rangeClosed(1, last).boxed().toList();
  }

  private Miner login(String name, SgsServer node, boolean resumable) throws Exception {
    var miner = new Miner(name, node, resumable);
    opened.push(miner);
    return miner;
  }

  private SgsServer start(String label, String... more) {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "sgs.app.name", "Mines",
            "sgs.app.listener", Mines.class.getName(),
            "sgs.app.root", folder.resolve(label).toString(),
            "sgs.net.address", "127.0.0.1",
            "sgs.net.port", "0",
            "sgs.admin.port", "0",
            "sgs.admin.token", "0123456789abcdef0123456789abcdef",
            "sgs.login.replace", "true",
            "sgs.rooms.checkpoint.interval", "1 h"));
    settings.putAll(Map.of("sgs.cluster.url", url, "sgs.cluster.labels", label));
    for (int i = 0; i < more.length; i += 2) {
      settings.put(more[i], more[i + 1]);
    }
    SgsServer node = SgsServer.start(settings);
    opened.push(node);
    return node;
  }

  private static int rooms(SgsServer node) {
    return admin(node, "GET", "/api/rooms").split("\"id\"", -1).length - 1;
  }

  private static String admin(SgsServer node, String method, String path) {
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + node.adminPort() + path))
            .header("Authorization", "Bearer 0123456789abcdef0123456789abcdef")
            .method(method, HttpRequest.BodyPublishers.noBody());
    return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join().body();
  }
}
