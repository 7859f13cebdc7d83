package io.sgs.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.CallHandler;
import io.sgs.app.ManagedObject;
import io.sgs.server.SgsServer;
import java.io.Serializable;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The back office and idempotency keys, over real HTTP. */
class BackEndTest {
  private static final String TOKEN = "the-token-of-the-shop";
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  // Holds two transactions open at once.
  private static final CountDownLatch meeting = new CountDownLatch(2);

  private static SgsServer server;

  @FormerName("Give")
  record Grant(String player, int coins) implements Request<Integer> {}

  record Meet() implements Request<String> {}

  record Ping() implements Request<Void> {}

  record Export(int letters) implements Request<String> {}

  record Notice() {}

  static final class Purse implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    int coins;
  }

  public static final class Shop extends RecordGame implements CallHandler {
    @Override
    protected void declare(Api api) {
      api.handle(Ping.class, (session, ping) -> {});
      api.backOffice().handle(Ping.class, ping -> {});
      api.backOffice().answer(Grant.class, Shop::grant);
      api.backOffice().answer(Meet.class, meet -> meet());
      api.backOffice().answer(Export.class, export -> "x".repeat(export.letters()));
    }

    private static int grant(Grant grant) {
      Purse purse =
          AppContext.getDataManager().findOrCreateBinding(grant.player(), Purse.class, Purse::new);
      purse.coins += grant.coins();
      if (purse.coins < 0) {
        throw new Refusal("too_poor", "The purse has too little.");
      }
      return purse.coins;
    }

    /** It touches nothing stored, so only the key can make two of these conflict. */
    private static String meet() {
      meeting.countDown();
      try {
        assertThat(meeting.await(60, SECONDS)).isTrue();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
      return Thread.currentThread().getName();
    }

    @Override
    public @Nullable ByteBuffer handleCall(String name, ByteBuffer body) {
      return switch (name) {
        case "raw", "Grant" -> UTF_8.encode("bytes");
        case "refuse" -> throw new Refusal("closed");
        case "wrong" -> throw new IllegalArgumentException("No such item.");
        default -> null;
      };
    }
  }

  @BeforeAll
  static void start(@TempDir Path root) {
    server =
        LoopbackServer.start(
            "Shop", Shop.class, root, Map.of("sgs.web.port", "0", "sgs.web.token", TOKEN));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aRequestIsJsonAndARefusalChangesNothing() {
    assertThat(post("call/Grant", "{'player':'ann','coins':5}")).isEqualTo("200 json 5");
    assertThat(post("call/Grant", "{'player':'ann','coins':-9}"))
        .isEqualTo("422 json {'error':{'code':'too_poor','message':'The purse has too little.'}}");
    assertThat(post("call/Give", "{'player':'ann','coins':1}")).isEqualTo("200 json 6");
    assertThat(post("call/Ping", "")).isEqualTo("200 json null");
  }

  @Test
  void eachMistakeHasItsStatusAndCode() {
    assertThat(post("call/Grant", "{'player':'ann','coins':'5'}"))
        .startsWith("400 json {'error':{'code':'bad_request'")
        .endsWith("'field':'coins'}}");
    for (String body : List.of("{", "{} {}", "[]", "null", "{'a':1,'a':2}", "[".repeat(99))) {
      assertThat(post("call/Ping", body)).startsWith("400 json {'error':{'code':'bad_request'");
    }
    assertThat(post("call/Nope", "")).startsWith("404 json {'error':{'code':'unknown_request'");
    assertThat(post("call/Export", "{'letters':1048575}"))
        .startsWith("500 json {'error':{'code':'internal'")
        .contains("1048577 bytes");
    assertThat(post("call/Ping", "", "k".repeat(255))).startsWith("200");
    assertThat(post("call/Ping", "", "k".repeat(256))).startsWith("400").contains("1 to 255");
  }

  @Test
  void aCallHandlerKeepsTheOtherNames() {
    assertThat(post("call/raw", "")).isEqualTo("200 octet-stream bytes");
    assertThat(post("call/refuse", "")).startsWith("422 json {'error':{'code':'closed'");
    assertThat(post("call/wrong", "")).isEqualTo("400 plain No such item.");
  }

  @Test
  void aKeyBelongsToOneRequestOnceThatHasSucceeded() {
    String spend = "{'player':'bob','coins':-2}";
    assertThat(post("call/Grant", spend, "order-1")).contains("too_poor");
    assertThat(post("call/Nope", spend, "order-1")).startsWith("404");
    post("call/Grant", "{'player':'bob','coins':10}");

    assertThat(post("call/Grant", spend, "order-1")).isEqualTo("200 json 8");
    assertThat(post("call/Grant", spend, "order-1")).isEqualTo("200 json 8");
    assertThat(
            List.of(
                post("call/Grant", "{'player':'bob','coins':-3}", "order-1"),
                post("call/raw", spend, "order-1"),
                post("players/Grant", spend, "order-1")))
        .allMatch(answer -> answer.startsWith("422 json {'error':{'code':'key_reused'"));
    assertThat(post("call/Grant", spend, "order-2")).isEqualTo("200 json 6");
  }

  @Test
  void twoRequestsAtOnceWithOneKeyGetOneAnswer() {
    var first = postLater("call/Meet", "", "meeting");
    var second = postLater("call/Meet", "", "meeting");

    assertThat(first.join()).startsWith("200").isEqualTo(second.join());
  }

  @Test
  void aRepeatedMessageIsDeliveredOnceAndAPlayerCannotReachTheBackOffice() {
    var address = new Properties();
    address.putAll(Map.of("host", "127.0.0.1", "port", "" + server.port()));
    var cat = new SimpleRecordClient();
    var heard = new CopyOnWriteArrayList<Notice>();
    cat.on(Notice.class, heard::add);
    cat.login("cat", "", address).join();

    for (int i = 0; i < 2; i++) {
      assertThat(post("players/cat", "{'event':'Notice','body':{}}", "notice"))
          .isEqualTo("200 plain delivered");
    }
    assertThat(post("channels/none", "", "broadcast")).isEqualTo("200 plain offline");
    assertThat(post("channels/other", "", "broadcast")).contains("key_reused");
    cat.request(new Ping()).join();

    assertThat(heard).hasSize(1);
    assertThat(cat.request(new Grant("cat", 1)).handle((n, failure) -> failure.getCause()).join())
        .hasFieldOrPropertyWithValue("code", "unknown_request");
  }

  /** Returns the status, the media subtype and the body. Single quotes stand for double ones. */
  private static String post(String path, String body, String... key) {
    return postLater(path, body, key).join();
  }

  private static CompletableFuture<String> postLater(String path, String body, String... key) {
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.webPort() + "/sgs/" + path))
            .header("Authorization", "Bearer " + TOKEN)
            .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
    List.of(key).forEach(each -> request.header("Idempotency-Key", each));
    return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
        .thenApply(
            response ->
                "%d %s %s"
                    .formatted(
                        response.statusCode(),
                        response
                            .headers()
                            .firstValue("Content-Type")
                            .orElseThrow()
                            .replaceAll(".*/|;.*", ""),
                        response.body().strip().replace('"', '\'')));
  }
}
