package io.sgs.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.sgs.app.ClientSession;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** What an operator reads about a records game is in the game's own terms. */
class ReportsTest {
  private static final MapKind<Stock> STOCK = MapKind.of("stock", Stock.class);
  private static final String TOKEN = "a-token-for-this-test";

  // A buyer waits, in the middle of its first attempt, until a sale has committed.
  private static final CountDownLatch buying = new CountDownLatch(1);
  private static final CountDownLatch sold = new CountDownLatch(1);

  private static SgsServer server;
  private static RecordClient ann;

  record Stock(int count) implements Serializable {}

  record Buy() implements Request<Void> {}

  record Sell() implements Request<Void> {}

  record Haggle() implements Request<Void> {}

  record Steal() implements Request<Void> {}

  public static final class Shop extends RecordGame {
    @Override
    protected void declare(Api api) {
      api.handle(Sell.class, (session, sell) -> addApples(1));
      api.handle(Buy.class, (session, buy) -> buy());
      api.handle(
          Haggle.class,
          (session, haggle) -> {
            throw new Refusal("fixed_price");
          });
      api.handle(
          Steal.class,
          (session, steal) -> {
            throw new IllegalStateException("as asked");
          });
    }

    @Override
    public void initialize(Properties settings) {
      STOCK.map("north/1").put("APPLE", new Stock(5));
    }

    @Override
    protected void joined(ClientSession session) {
      STOCK.map("north/1").subscribe(session);
    }

    private static void addApples(int count) {
      MirroredMap<Stock> shelf = STOCK.map("north/1");
      shelf.put("APPLE", new Stock(shelf.get("APPLE").count() + count));
    }

    private static void buy() {
      addApples(-1);
      buying.countDown();
      try {
        assertThat(sold.await(60, SECONDS)).isTrue();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @BeforeAll
  static void start(@TempDir Path root) {
    server =
        LoopbackServer.start(
            "Shop", Shop.class, root, Map.of("sgs.admin.port", "0", "sgs.admin.token", TOKEN));
    ann = logIn("ann");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aConflictNamesBothRequestsAndTheEntry() throws Exception {
    RecordClient bob = logIn("bob");
    CompletableFuture<?> bought = ann.request(new Buy());
    assertThat(buying.await(60, SECONDS)).isTrue();
    bob.request(new Sell()).join();
    sold.countDown();
    bought.join();

    assertThat(get("api/contention"))
        .contains("map stock 'north/1', key 'APPLE'", "\"loser\":\"Buy\",\"winner\":\"Sell\"");
    awaitAttempt("Buy", "retried");
    awaitAttempt("Buy", "committed");
  }

  @Test
  void aFailureIsLoggedAndCountedUnderItsRequest() throws Exception {
    BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    var appender =
        new AppenderBase<ILoggingEvent>() {
          @Override
          protected void append(ILoggingEvent event) {
            lines.add(event.getFormattedMessage());
          }
        };
    appender.start();
    var log = (Logger) LoggerFactory.getLogger("io.sgs.engine.schedule.GameFailures");
    log.addAppender(appender);
    try {
      var unused = ann.request(new Steal());
      assertThat(lines.poll(60, SECONDS)).isEqualTo("Steal in receivedMessage for 'ann' failed.");
    } finally {
      log.detachAppender(appender);
    }
    awaitAttempt("Steal", "failed");
  }

  @Test
  void aNameThatAClientMakesUpBecomesNoLabel() throws Exception {
    var unused = ann.request("Invented", Map.of());
    unused = ann.request("Haggle", Map.of());
    assertThat(awaitAttempt("Haggle", "rolled_back")).doesNotContain("Invented");
  }

  @Test
  void theLayersOtherNamesAreExplainedToo() throws Exception {
    assertThat(get("api/bindings"))
        .contains(
            "\"map stock 'north/1'\"",
            "map stock 'north/1', end of keys",
            "subscriptions of session 'ann'");
    assertThat(get("api/bindings?find=apple")).contains("key 'APPLE'").doesNotContain("ann");
    assertThat(get("api/channels")).contains("subscribers of map stock 'north/1'");
  }

  /** Returns the first scrape that has counted it. */
  private static String awaitAttempt(String name, String outcome) throws IOException {
    String line =
        "sgs_named_attempts_total{name=\"%s\",outcome=\"%s\"} 1.0".formatted(name, outcome);
    long deadline = System.nanoTime() + SECONDS.toNanos(30);
    String metrics;
    do {
      metrics = get("metrics");
    } while (!metrics.contains(line) && System.nanoTime() - deadline < 0);
    assertThat(metrics).contains(line);
    return metrics;
  }

  private static String get(String path) throws IOException {
    URLConnection request =
        URI.create("http://127.0.0.1:" + server.adminPort() + "/" + path).toURL().openConnection();
    request.setRequestProperty("Authorization", "Bearer " + TOKEN);
    try (InputStream body = request.getInputStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  private static RecordClient logIn(String name) {
    var address = new Properties();
    address.setProperty("host", "127.0.0.1");
    address.setProperty("port", "" + server.port());
    var client = new SimpleRecordClient();
    client.login(name, "", address).join();
    return client;
  }
}
