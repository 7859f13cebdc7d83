package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.boot.Node;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.txn.Owner;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutageHealthTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);

  @Test
  void waitingForTheDatabaseIsNotIllHealth(@TempDir Path root) throws Exception {
    String[] settings = {
      "sgs.app.root=" + root, "sgs.admin.port=0", "sgs.health.timeout=" + TIMEOUT.toMillis() + " ms"
    };
    try (ScratchDatabase database = TestDatabase.startOwn("fsync=off");
        Node node = Node.start(TestDatabase.config(database.newWorld(), settings))) {
      var client = HttpClient.newHttpClient();
      var health =
          HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + node.adminPort() + "/health"));
      database.stop();

      CompletableFuture<Boolean> empty = submit(node, txn -> true);
      CompletableFuture<Boolean> binding = submit(node, txn -> Cell.bind("a", 1) != null);
      long end = System.nanoTime() + TIMEOUT.multipliedBy(3).toNanos();
      while (System.nanoTime() - end < 0) {
        assertThat(client.send(health.build(), HttpResponse.BodyHandlers.ofString()).body())
            .startsWith("ready");
      }

      assertThat(empty).isNotDone();
      database.startAgain();
      assertThat(empty.get() && binding.get()).isTrue();
    }
  }

  private static CompletableFuture<Boolean> submit(Node node, Call.Body<Boolean> body) {
    return node.engine().submit(new Call<>("A test", Owner.SYSTEM, false, body));
  }
}
