package io.sgs.records;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.sgs.app.ClientSession;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** Both clients, against a real server. */
class OverSocketsTest {
  private static final MapKind<Tile> TILES = MapKind.of("tiles", Tile.class);

  // Holds two transactions open at once.
  private static final CountDownLatch meeting = new CountDownLatch(2);
  private static final List<String> attempts = new CopyOnWriteArrayList<>();

  private static SgsServer server;

  record Tile(String text) implements Serializable {}

  record Fill(String map, List<String> keys, String text) implements Request<Void> {}

  record Watch(List<String> maps) implements Request<Void> {}

  record Meet(String key) implements Request<Void> {}

  record Quit() implements Request<Void> {}

  record Count(int n) implements Request<Integer> {}

  record Filled(int keys) {}

  public static final class Game extends RecordGame {
    @Override
    protected void declare(Api api) {
      api.handle(
          Watch.class,
          (session, watch) -> TILES.switchTo(session, watch.maps().toArray(String[]::new)));
      api.mirror(TILES);
      api.handle(Fill.class, this::fill);
      api.handle(Meet.class, this::meet);
      api.handle(Quit.class, (session, quit) -> session.disconnect("Bye."));
      api.answer(
          Count.class,
          (session, count) -> {
            if (count.n() % 3 == 1) {
              throw new Refusal("odd_one");
            }
            return 12 / count.n();
          });
    }

    private void fill(ClientSession session, Fill fill) {
      MirroredMap<Tile> map = TILES.map(fill.map());
      fill.keys().forEach(key -> map.put(key, new Tile(fill.text())));
      map.send(new Filled(fill.keys().size()));
    }

    private void meet(ClientSession session, Meet meet) {
      attempts.add(meet.key());
      TILES.map("meeting").put(meet.key(), new Tile("here"));
      meeting.countDown();
      try {
        assertThat(meeting.await(60, SECONDS)).isTrue();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @BeforeAll
  static void start(@TempDir Path root) {
    server = LoopbackServer.start("Tiles", Game.class, root, Map.of("sgs.web.port", "0"));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void everyRequestIsSettledWhateverItsOutcome() {
    RecordClient ann = logIn("ann");
    var outcomes = new CopyOnWriteArrayList<String>();
    ann.request("Count", Map.of("n", 2))
        .thenCompose(
            first ->
                CompletableFuture.allOf(
                    Stream.<Request<?>>of(
                            new Count(0), new Count(1), new Count(3), new Quit(), new Count(6))
                        .map(ann::request)
                        .map(
                            answer ->
                                answer.handle(
                                    (n, failure) ->
                                        outcomes.add(
                                            failure == null ? first + " " + n : codeOf(failure))))
                        .toArray(CompletableFuture<?>[]::new)))
        .join();

    assertThat(outcomes)
        .containsExactlyInAnyOrder("internal", "odd_one", "6 4", "disconnected", "disconnected");
    assertThat(ann.request(new Count(3)).handle((n, failure) -> codeOf(failure)).join())
        .isEqualTo("unsent");
  }

  @Test
  void writersOfDifferentKeysDoNotConflict() {
    RecordClient bob = logIn("bob");
    RecordClient cat = logIn("cat");
    bob.request(new Watch(List.of("meeting"))).join();
    CompletableFuture.allOf(bob.request(new Meet("a")), cat.request(new Meet("b"))).join();

    assertThat(attempts).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void aSnapshotLargerThanAnOutboxArrivesWhileItIsWritten() {
    RecordClient writer = logIn("writer");
    RecordClient reader = logIn("reader");
    List<String> keys = IntStream.range(0, 2000).mapToObj(i -> "k" + i).toList();
    writer.request(new Fill("large", keys, "x".repeat(1000))).join();
    Mirror<Tile> mirror = reader.mirror("tiles", Tile.class);
    var expected = new HashMap<String, Tile>();
    keys.forEach(key -> expected.put(key, new Tile("x".repeat(1000))));

    reader.request(new Watch(List.of("large"))).join();
    for (int i = 0; !mirror.isReady(); i++) {
      String key = "k" + (i * 97 % 2100);
      writer.request(new Fill("large", List.of(key), "v" + i)).join();
      expected.put(key, new Tile("v" + i));
    }
    reader.request(new Count(2)).join();

    assertThat(mirror.entries()).isEqualTo(expected);
  }

  @Test
  void aRemovedListenerHearsNoMoreEvenOfTheSameTransaction() {
    RecordClient fay = logIn("fay");
    var heard = new CopyOnWriteArrayList<String>();
    var removers = new CopyOnWriteArrayList<Runnable>();
    removers.add(fay.on(Filled.class, filled -> heard.add("filled " + filled.keys())));
    fay.request(new Watch(List.of("brief"))).join();
    fay.request(new Fill("brief", List.of("a"), "")).join();
    removers.add(
        fay.mirror("tiles", Tile.class)
            .listen(
                new MirrorListener<Tile>() {
                  @Override
                  public void added(String key, Tile tile) {
                    heard.add(key);
                    removers.forEach(Runnable::run);
                  }
                }));
    fay.request(new Fill("brief", List.of("b", "c"), "")).join();

    assertThat(heard).containsExactly("filled 1", "b");
  }

  @Test
  void aMistypedMirrorIsLoggedOnceWithTheRealNames() {
    var log = new ListAppender<ILoggingEvent>();
    log.start();
    ((Logger) LoggerFactory.getLogger(SimpleRecordClient.class)).addAppender(log);
    var gus = new SimpleRecordClient();
    gus.mirror("early", Tile.class);
    gus.mirror("tiles", Tile.class);
    gus.login("gus", "", address()).join();
    gus.mirror("late", Tile.class);
    gus.mirror("late", Tile.class);
    gus.request(new Count(2)).join();

    assertThat(log.list)
        .satisfiesExactly(
            first -> assertThat(first).asString().contains("ERROR", "'early'", "are: tiles."),
            second -> assertThat(second).asString().contains("'late'"));
  }

  @Test
  void aFailedLoginGivesItsReasonAndMayBeTriedAgain() {
    logIn("dan");
    var second = new SimpleRecordClient();

    assertThatThrownBy(second.login("dan", "", address())::join)
        .hasCauseInstanceOf(IOException.class)
        .hasMessageContaining("already");
    second.login("eve", "", address()).join();
    assertThat(second.request(new Count(2)).join()).isEqualTo(6);
  }

  @Test
  void theBrowserClientPassesItsTests(@TempDir Path folder) throws Exception {
    BrowserScript.run("records.test.js", server, folder);
  }

  private static String codeOf(Throwable failure) {
    return ((RequestFailedException) failure.getCause()).code();
  }

  private static RecordClient logIn(String name) {
    var client = new SimpleRecordClient();
    client.login(name, "", address()).join();
    return client;
  }

  private static Properties address() {
    var address = new Properties();
    address.setProperty("host", "127.0.0.1");
    address.setProperty("port", "" + server.port());
    return address;
  }
}
