package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.boot.Node;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Racers;
import io.sgs.engine.txn.Owner;
import io.sgs.perf.postgres.ScratchDatabase;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class OutageHealthTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);

  private final HttpClient client = HttpClient.newHttpClient();

  @TempDir Path root;

  @Test
  void waitingForTheDatabaseIsNotIllHealth() throws Exception {
    try (ScratchDatabase database = TestDatabase.startOwn("fsync=off");
        Node node = start(database.newWorld())) {
      database.stop();

      CompletableFuture<Boolean> empty = submit(node, txn -> true);
      CompletableFuture<Boolean> binding = submit(node, txn -> Cell.bind("a", 1) != null);
      long end = System.nanoTime() + TIMEOUT.multipliedBy(3).toNanos();
      while (System.nanoTime() - end < 0) {
        assertThat(health(node)).isEqualTo("ready");
      }

      assertThat(empty).isNotDone();
      database.startAgain();
      assertThat(empty.get() && binding.get()).isTrue();
    }
  }

  @Test
  void aDatabaseThatIsKeptBusyExcusesNothing() throws Exception {
    String url = TestDatabase.newWorld();
    var letGo = new CompletableFuture<Void>();
    try (Node node = start(url)) {
      TestDatabase.execute(
          url,
          """
          CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(0.03); RETURN NULL; END';
          CREATE TRIGGER dawdle AFTER UPDATE ON sgs_batches EXECUTE FUNCTION dawdle()""");
      node.net().eventLoops().execute(letGo::join);
      try {
        Racers.await(
            "ill health",
            () -> {
              var unused = submit(node, txn -> true);
              return health(node).equals("stalled");
            });
      } finally {
        letGo.complete(null);
      }
    }
  }

  private Node start(String url) {
    String timeout = "sgs.health.timeout=" + TIMEOUT.toMillis() + " ms";
    return Node.start(
        TestDatabase.config(url, "sgs.app.root=" + root, "sgs.admin.port=0", timeout));
  }

  private String health(Node node) {
    URI uri = URI.create("http://127.0.0.1:" + node.adminPort() + "/health");
    return client
        .sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
        .join()
        .body()
        .strip();
  }

  private static CompletableFuture<Boolean> submit(Node node, Call.Body<Boolean> body) {
    return node.engine().submit(new Call<>("A test", Owner.SYSTEM, false, body));
  }
}
