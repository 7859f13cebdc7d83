package io.sgs.launcher;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.ClientSession;
import io.sgs.engine.web.Programs;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.records.Api;
import io.sgs.records.MapKind;
import io.sgs.records.Mirror;
import io.sgs.records.MirrorListener;
import io.sgs.records.MirroredMap;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import io.sgs.records.SimpleRecordClient;
import io.sgs.server.SgsServer;
import java.io.Serializable;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requests, idempotency keys and mirrors hold where data goes stale and sessions move. */
class RecordsOnTwoNodesTest {
  private static final MapKind<Purse> PURSES = MapKind.of("purses", Purse.class);

  /** More than one slice of a snapshot. */
  private static final int PURSE_COUNT = 150;

  private static final String TOKEN = "the-token-of-the-bank";

  private final Set<Integer> totalsSeen = ConcurrentHashMap.newKeySet();

  record Purse(int coins) implements Serializable {}

  record Watch() implements Request<Void> {}

  record Pay(String from, String to) implements Request<Void> {}

  record Audit() implements Request<Map<String, Purse>> {}

  record Draw() implements Request<UUID> {}

  public static final class Bank extends RecordGame {
    @Override
    protected void declare(Api api) {
      api.handle(Watch.class, (session, watch) -> vault().subscribe(session));
      api.handle(Pay.class, Bank::pay);
      api.answer(Audit.class, (session, audit) -> vault().entries());
      api.backOffice().answer(Draw.class, draw -> UUID.randomUUID());
    }

    @Override
    public void initialize(Properties settings) {
      for (int i = 0; i < PURSE_COUNT; i++) {
        vault().put("p" + i, new Purse(0));
      }
    }

    /** The event between them sends the two changes in two messages. */
    private static void pay(ClientSession session, Pay pay) {
      add(pay.from(), -1);
      vault().send(pay);
      add(pay.to(), 1);
    }

    private static void add(String key, int coins) {
      vault().put(key, new Purse(Objects.requireNonNull(vault().get(key)).coins() + coins));
    }

    private static MirroredMap<Purse> vault() {
      return PURSES.map("vault");
    }
  }

  @Test
  void eachPaymentCountsOnceAndShowsWholeThoughANodeStops(@TempDir Path folder) throws Exception {
    Programs.require(
        ScratchDatabase.isInstalled(), "This test needs PostgreSQL: apt-get install postgresql");
    try (ScratchDatabase database = ScratchDatabase.start()) {
      String url = database.newWorld();
      try (SgsServer stays = start(url, folder.resolve("stays"))) {
        var ann = new SimpleRecordClient();
        var bob = new SimpleRecordClient();
        var answers = new ArrayList<CompletableFuture<?>>();
        try (SgsServer stops = start(url, folder.resolve("stops"))) {
          assertThatEachKeyHasOneAnswer(stays, stops);
          logIn(ann, "ann", stays);
          logIn(bob, "bob", stops);
          for (int i = 0; i < 20; i++) {
            if (i == 2) {
              answers.addAll(List.of(ann.request(new Watch()), bob.request(new Watch())));
            }
            answers.add(ann.request(new Pay("p0", "p99")));
            answers.add(bob.request(new Pay("p1", "p99")));
          }
          answers.get(21).get(60, SECONDS);
        }
        answers.add(bob.request(new Pay("p1", "p99")));
        CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new)).get(60, SECONDS);

        for (SimpleRecordClient client : List.of(ann, bob)) {
          Map<String, Purse> stored = client.request(new Audit()).get(60, SECONDS);
          assertThat(stored).containsEntry("p99", new Purse(41));
          assertThat(client.mirror("purses", Purse.class).entries()).isEqualTo(stored);
        }
        assertThat(totalsSeen).containsExactly(0);
        ann.logout(true);
        bob.logout(true);
      }
    }
  }

  /** A draw touches nothing stored, so only its key can make the two nodes agree. */
  private static void assertThatEachKeyHasOneAnswer(SgsServer... nodes) {
    HttpClient http = HttpClient.newHttpClient();
    for (String key : List.of("first", "second", "third")) {
      var answers = new ArrayList<CompletableFuture<HttpResponse<String>>>();
      for (SgsServer node : nodes) {
        var draw =
            HttpRequest.newBuilder(
                    URI.create("http://127.0.0.1:" + node.webPort() + "/sgs/call/Draw"))
                .headers("Authorization", "Bearer " + TOKEN, "Idempotency-Key", key)
                .POST(HttpRequest.BodyPublishers.noBody());
        answers.add(http.sendAsync(draw.build(), HttpResponse.BodyHandlers.ofString()));
      }
      assertThat(answers.stream().map(answer -> answer.join().body()).distinct())
          .singleElement()
          .asString()
          .matches("\"[-\\p{XDigit}]{36}\"");
    }
  }

  private void logIn(SimpleRecordClient client, String name, SgsServer node) throws Exception {
    Mirror<Purse> mirror = client.mirror("purses", Purse.class);
    mirror.listen(
        new MirrorListener<Purse>() {
          @Override
          public void updated() {
            if (mirror.isReady()) {
              totalsSeen.add(mirror.entries().values().stream().mapToInt(Purse::coins).sum());
            }
          }
        });
    var address = new Properties();
    address.putAll(Map.of("host", "127.0.0.1", "port", "" + node.port(), "resume", "true"));
    client.login(name, "", address).get(60, SECONDS);
  }

  private static SgsServer start(String url, Path root) {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "sgs.app.name", "Bank",
            "sgs.app.listener", Bank.class.getName(),
            "sgs.app.root", root.toString(),
            "sgs.cluster.url", url,
            "sgs.net.address", "127.0.0.1",
            "sgs.net.port", "0",
            "sgs.web.port", "0",
            "sgs.web.token", TOKEN,
            "sgs.task.timeout", "30 s"));
    return SgsServer.start(settings);
  }
}
