package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.app.ClientSession;
import io.sgs.engine.web.Programs;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import io.sgs.records.SimpleRecordClient;
import io.sgs.rooms.Range;
import io.sgs.rooms.Room;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import io.sgs.rooms.client.RoomClient;
import io.sgs.server.SgsServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rooms on real threads, sockets and stores. */
class RoomServerTest {
  private static final Semaphore STUCK = new Semaphore(0);
  private static final BlockingQueue<String> CLOSED = new LinkedBlockingQueue<>();
  private static volatile CountDownLatch unstick = new CountDownLatch(0);

  record Input(@Range(min = 0, max = 1) int step, boolean stick) {}

  record Progress(int steps) {}

  record Ping() implements Request<Void> {}

  static final class Track extends Room<Input> {
    @Synced int steps;

    @Override
    protected void tick(Tick tick) {
      for (Seat seat : seats()) {
        Input input = inputOf(seat);
        steps += input == null ? 0 : input.step();
        if (input != null && input.stick()) {
          STUCK.release();
          Uninterruptibles.awaitUninterruptibly(unstick);
        }
      }
    }
  }

  /** Each player has a room of their own. */
  public static final class Game extends RecordGame {
    @Override
    protected void declare(Api api) {
      api.handle(Ping.class, (session, ping) -> {});
    }

    @Override
    protected void joined(ClientSession session) {
      RoomHandle room = Rooms.named(session.getName(), Track::new);
      room.seat(session.getName());
      room.setListener(closed -> CLOSED.add(closed.players() + " " + closed.failure()));
    }
  }

  private static final class Player implements AutoCloseable {
    final CompletableFuture<String> disconnected = new CompletableFuture<>();
    final SimpleRecordClient client =
        new SimpleRecordClient(
            new SimpleRecordClient.Listener() {
              @Override
              public void disconnected(boolean graceful, String reason) {
                Player.this.disconnected.complete(reason);
              }
            });
    final Semaphore arrivals = new Semaphore(0);
    final RoomClient room =
        new RoomClient(new TappedTransport(client.roomTransport(), packet -> arrivals.release()));

    Player(String name, SgsServer server) throws Exception {
      var address = new Properties();
      address.putAll(Map.of("host", "127.0.0.1", "port", "" + server.port(), "resume", "true"));
      client.login(name, "", address).get(60, TimeUnit.SECONDS);
      await(room::isLive);
    }

    void await(BooleanSupplier condition) throws InterruptedException {
      for (room.update(); !condition.getAsBoolean(); room.update()) {
        assertThat(arrivals.tryAcquire(60, TimeUnit.SECONDS)).isTrue();
      }
    }

    int steps() {
      return room.state(Progress.class).steps();
    }

    void step() throws InterruptedException {
      int before = steps();
      room.sendInput(new Input(1, false));
      await(() -> steps() > before);
    }

    @Override
    public void close() {
      if (client.isConnected()) {
        client.logout(true);
      }
    }
  }

  @TempDir Path folder;

  private SgsServer start(String root, String... more) {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "sgs.app.name", "Tracks",
            "sgs.app.listener", Game.class.getName(),
            "sgs.app.root", folder.resolve(root).toString(),
            "sgs.net.address", "127.0.0.1",
            "sgs.net.port", "0",
            "sgs.task.threads", "2"));
    for (int i = 0; i < more.length; i += 2) {
      settings.put(more[i], more[i + 1]);
    }
    return SgsServer.start(settings);
  }

  /** The bytes are a value out of range, a false acknowledgement, a cut packet and a wrong type. */
  @Test
  void aMalformedPacketEndsOnlyItsSendersSession() throws Exception {
    Map<String, String> reasons =
        Map.of(
            "0201000001000104", "Input.step is 2",
            "0201ff7f00", "never sent",
            "020180", "ends in the middle",
            "0901", "only a hello");
    try (SgsServer server = start("world");
        var calm = new Player("calm", server)) {
      for (Map.Entry<String, String> bad : reasons.entrySet()) {
        try (var sender = new Player(bad.getKey(), server)) {
          sender.client.roomTransport().send(HexFormat.of().parseHex(bad.getKey()));

          assertThat(sender.disconnected.get(60, TimeUnit.SECONDS)).contains(bad.getValue());
        }
        calm.step();
      }
      assertThat(calm.steps()).isEqualTo(reasons.size());
    }
  }

  @Test
  @Tag("slow")
  void roomsThatHoldEveryThreadAreClosedAndStopNoOtherRoomOrTransaction() throws Exception {
    unstick = new CountDownLatch(1);
    try (SgsServer server = start("world");
        var calm = new Player("calm", server);
        var first = new Player("first", server);
        var second = new Player("second", server)) {
      first.room.sendInput(new Input(0, true));
      second.room.sendInput(new Input(0, true));
      assertThat(STUCK.tryAcquire(2, 60, TimeUnit.SECONDS)).isTrue();

      calm.step();
      calm.client.request(new Ping()).get(60, TimeUnit.SECONDS);

      assertThat(List.of(CLOSED.poll(60, TimeUnit.SECONDS), CLOSED.poll(60, TimeUnit.SECONDS)))
          .containsExactlyInAnyOrder(
              "[first] One of its ticks did not end.", "[second] One of its ticks did not end.");
      first.await(() -> first.room.roomId() == 0);
    } finally {
      unstick.countDown();
    }
  }

  @Test
  void theConsoleListsARoom() throws Exception {
    try (SgsServer server = start("world", "sgs.admin.port", "0");
        var ann = new Player("ann", server)) {
      ann.await(() -> ann.room.tick() > 25);
      var request =
          HttpRequest.newBuilder(
              URI.create("http://127.0.0.1:" + server.adminPort() + "/api/rooms"));
      String body =
          HttpClient.newHttpClient()
              .send(request.build(), HttpResponse.BodyHandlers.ofString())
              .body();

      JsonNode row = new ObjectMapper().readTree(body).at("/rows/0");
      assertThat(row.path("id").asLong()).isEqualTo(ann.room.roomId());
      assertThat(row.path("type").asText()).isEqualTo("Track");
      assertThat(row.path("seats").asInt()).isEqualTo(1);
      assertThat(row.path("bytesPerSecond").asLong()).isPositive();
    }
  }

  @Test
  void onPostgresARoomGoesOnAtTheNodeThatIsLeft() throws Exception {
    Programs.require(
        ScratchDatabase.isInstalled(), "This test needs PostgreSQL: apt-get install postgresql");
    try (ScratchDatabase database = ScratchDatabase.start()) {
      String[] cluster = {"sgs.cluster.url", database.newWorld(), "sgs.login.replace", "true"};
      SgsServer stops = start("stops", cluster);
      long roomId;
      try (var ann = new Player("ann", stops)) {
        ann.step();
        ann.step();
        roomId = ann.room.roomId();
      }
      try (stops;
          SgsServer stays = start("stays", cluster)) {
        stops.close();
        try (var ann = new Player("ann", stays)) {
          ann.step();

          assertThat(ann.room.roomId()).isEqualTo(roomId);
          assertThat(ann.steps()).isEqualTo(3);
        }
      }
    }
  }
}
