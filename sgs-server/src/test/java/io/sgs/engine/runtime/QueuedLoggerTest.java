package io.sgs.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.LineClient;
import io.sgs.engine.testing.Racers;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.testing.Warnings;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** The host's log takes one event, and then blocks. */
class QueuedLoggerTest {
  private final CompletableFuture<Void> unblocked = new CompletableFuture<>();
  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final Logger host = (Logger) LoggerFactory.getLogger(GameFailures.class);
  private final AppenderBase<ILoggingEvent> blocking =
      new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
          heard.add(event.getThreadName() + ": " + event.getFormattedMessage());
          unblocked.join();
        }
      };

  public static final class Buggy implements AppListener, Serializable {
    @Override
    public void initialize(Properties settings) {}

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      throw new IllegalStateException("a bug");
    }
  }

  @BeforeEach
  void attach() {
    QueuedLogger.flush(Duration.ofSeconds(60));
    blocking.start();
    host.addAppender(blocking);
    host.setAdditive(false);
  }

  @AfterEach
  void detach() {
    unblocked.complete(null);
    host.detachAppender(blocking);
    host.setAdditive(true);
  }

  /** A failed login is logged as an effect, and so by the writer. */
  @Test
  void loginsGoOnWhileTheirFailuresCannotBeLogged() throws Exception {
    var settings =
        TestWorld.settings("sgs.net.protocol=line", "sgs.app.listener=" + Buggy.class.getName());
    try (Node node = Node.start(Config.of(settings), InMemoryStore::new)) {
      for (String name : List.of("ann", "bob", "cat")) {
        try (var client = new LineClient(node.port())) {
          assertThat(client.type("login " + name).next()).contains("refused");
        }
      }

      unblocked.complete(null);
      Racers.await("the three failures to be logged", () -> heard.size() == 3);
      assertThat(heard).first().isEqualTo("sgs-notify-1: loggedIn for 'ann' failed.");
    }
  }

  @Test
  void eventsPastTheLimitAreDroppedAndCounted() throws Exception {
    org.slf4j.Logger log = QueuedLogger.of(GameFailures.class);
    long before = QueuedLogger.dropped();
    try (var notices = new Warnings(QueuedLogger.class)) {
      onAnEngineThread(() -> log.warn("first"));
      Racers.await("the log to block", () -> !heard.isEmpty());
      onAnEngineThread(
          () -> {
            for (int i = 0; i < QueuedLogger.MAX_QUEUED + 7; i++) {
              log.warn("event {}", i);
            }
          });

      unblocked.complete(null);
      QueuedLogger.flush(Duration.ofSeconds(60));

      assertThat(notices.lines()).singleElement().asString().startsWith("7 log events");
      assertThat(QueuedLogger.dropped() - before).isEqualTo(7);
      assertThat(heard).hasSize(1 + QueuedLogger.MAX_QUEUED).last().isEqualTo("sgs-a: event 1023");
    }
  }

  private static void onAnEngineThread(Runnable body) throws InterruptedException {
    var thread = new Thread(body, "sgs-a");
    thread.start();
    thread.join();
  }
}
