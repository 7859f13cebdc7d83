package io.sgs.engine.boot;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import io.sgs.engine.config.Config;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.runtime.StallDetector;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Racers;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Owner;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** Holds up each part of a real server in turn, and asks its admin port how it is. */
class HealthTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private final InMemoryStore store = new InMemoryStore();
  private final CompletableFuture<Void> letGo = new CompletableFuture<>();
  private final Logger detectorLog = (Logger) LoggerFactory.getLogger(StallDetector.class);
  private final ListAppender<ILoggingEvent> logged = new ListAppender<>();
  private Node node;

  @BeforeEach
  void start(@TempDir Path root) {
    logged.start();
    detectorLog.addAppender(logged);
    var settings =
        TestWorld.settings(
            "sgs.app.root=" + root,
            "sgs.admin.port=0",
            "sgs.health.timeout=500 ms",
            "sgs.task.threads=1",
            "sgs.task.stuck.max=0");
    node = Node.start(Config.of(settings), () -> store);
  }

  @AfterEach
  void stop() {
    letGo.complete(null);
    node.close();
    detectorLog.detachAppender(logged);
  }

  @Test
  void workersThatAreAllHeldUp() throws Exception {
    submit(this::hang);
    submit(() -> {});
    assertStallsAndRecovers("the workers", "sgs-worker-1");
  }

  @Test
  void aDiskThatHangs() throws Exception {
    store.beforeCommit(writes -> hang());
    submit(() -> Cell.bind("a", 1));
    // The jobs' thread reads the store as it starts, so it may be seen to wait for the disk first.
    assertStallsAndRecovers("writer|sgs-jobs", "sgs-writer");
  }

  @Test
  void anEventLoopThatIsHeldUp() throws Exception {
    node.net().eventLoops().execute(this::hang);
    assertStallsAndRecovers("an event loop", "sgs-net");
  }

  @Test
  void aStageThatIsHeldUp() throws Exception {
    node.engine().parts().scheduler().alarms().after(0, this::hang);
    assertStallsAndRecovers("the thread sgs-alarms", "sgs-alarms");
  }

  private void hang() {
    letGo.join();
  }

  private void submit(Runnable body) {
    Call.Body<Boolean> call =
        txn -> {
          body.run();
          return true;
        };
    var unused = node.engine().submit(new Call<>("A test", Owner.SYSTEM, false, call));
  }

  private void assertStallsAndRecovers(String part, String thread) throws Exception {
    Racers.await("ill health", () -> ask("health").equals("503 stalled"));
    assertThat(ask("ready")).isEqualTo("503 stalled");
    QueuedLogger.flush(Duration.ofSeconds(60));
    synchronized (logged) {
      assertThat(logged.list)
          .anySatisfy(
              event -> {
                assertThat(event.getFormattedMessage()).containsPattern("stalled.*(" + part + ")");
                assertThat(ThrowableProxyUtil.asString(event.getThrowableProxy()))
                    .containsSubsequence(thread, "HealthTest.hang");
              });
    }

    letGo.complete(null);

    Racers.await("good health", () -> ask("ready").equals("200 ready"));
  }

  private String ask(String path) {
    URI uri = URI.create("http://127.0.0.1:" + node.adminPort() + "/" + path);
    HttpResponse<String> response =
        HTTP.sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
            .join();
    return response.statusCode() + " " + response.body().strip();
  }
}
