package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.accounts.Accounts;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.SimpleRecordClient;
import io.sgs.server.SgsServer;
import io.sgs.wire.players.AccountLogins;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The admin port's routes for accounts, over real HTTP. */
class ConsoleAccountsTest {
  private static final String TOKEN = "the-token-of-the-operator";
  private static final String SECRET = "s".repeat(32);
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  @TempDir Path root;

  public static final class Game extends RecordGame {
    @Override
    protected void declare(Api api) {}

    @Override
    public void initialize(Properties settings) {
      if ("accounts".equals(settings.getProperty("game.logins"))) {
        Accounts.get().create("p1");
        Accounts.get().setDisplayName("p1", "Annabel");
        Accounts.get().linkDevice("p1", SECRET);
      }
    }
  }

  @Test
  void anOperatorFindsAPlayerBansThemAndLiftsTheBan() throws Exception {
    try (SgsServer server = start("accounts")) {
      var reason = new CompletableFuture<@Nullable String>();
      var ann =
          new SimpleRecordClient(
              new SimpleRecordClient.Listener() {
                @Override
                public void disconnected(boolean graceful, @Nullable String why) {
                  reason.complete(why);
                }
              });
      logIn(ann, server);
      assertThat(ask(server, "GET status", "")).contains("'accounts':true");
      assertThat(ask(server, "GET accounts?find=p1", "")).startsWith("401");
      assertThat(ask(server, "POST ban?player=p1&reason=Spam", "")).startsWith("401");
      assertThat(ask(server, "GET accounts?find=anna", TOKEN))
          .contains("'id':'p1'", "'displayName':'Annabel'", "'online':true", "'banReason':null");

      assertThat(ask(server, "POST ban?player=p2&reason=Spam", TOKEN)).startsWith("422");
      assertThat(ask(server, "POST ban?player=p1", TOKEN)).startsWith("422 Give a reason");
      assertThat(ask(server, "POST ban?player=p1&reason=x&seconds=-1", TOKEN)).startsWith("400");
      assertThat(ask(server, "GET accounts", TOKEN)).startsWith("400");

      long before = System.currentTimeMillis();
      assertThat(ask(server, "POST ban?player=p1&reason=Spam&seconds=3600", TOKEN))
          .startsWith("200 Banned 'p1' until");
      assertThat(reason.get()).contains("Spam");
      String row = ask(server, "GET accounts?find=p1", TOKEN);
      assertThat(Long.parseLong(row.replaceAll(".*'banEndMillis':(\\d+).*", "$1")) - 3_600_000)
          .isBetween(before, System.currentTimeMillis());
      assertThat(ask(server, "POST ban?player=p1&reason=Worse", TOKEN)).contains("for good");
      assertThatThrownBy(() -> logIn(ann, server)).hasMessageContaining("Worse");

      assertThat(ask(server, "POST unban?player=p1", TOKEN)).startsWith("200");
      logIn(ann, server);
    }
  }

  @Test
  void aServerWithoutAccountsSaysSo() throws Exception {
    try (SgsServer server = start("")) {
      assertThat(ask(server, "GET status", "")).contains("'accounts':false");
      assertThat(ask(server, "GET accounts?find=p1", TOKEN))
          .startsWith("404")
          .contains("sgs.app.authenticators");
    }
  }

  private SgsServer start(String authenticators) {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "sgs.app.name",
            "Accounts",
            "sgs.app.listener",
            Game.class.getName(),
            "sgs.app.root",
            root.toString(),
            "sgs.app.authenticators",
            authenticators,
            "game.logins",
            authenticators,
            "sgs.net.address",
            "127.0.0.1",
            "sgs.net.port",
            "0",
            "sgs.admin.port",
            "0",
            "sgs.admin.token",
            TOKEN));
    return SgsServer.start(settings);
  }

  private static void logIn(SimpleRecordClient client, SgsServer server) {
    var address = new Properties();
    address.putAll(Map.of("host", "127.0.0.1", "port", "" + server.port()));
    client.login(AccountLogins.DEVICE, SECRET, address).join();
  }

  /** Returns the status and the body, in which single quotes stand for double ones. */
  private static String ask(SgsServer server, String line, String token) throws Exception {
    int space = line.indexOf(' ');
    URI uri =
        URI.create("http://127.0.0.1:" + server.adminPort() + "/api/" + line.substring(space + 1));
    HttpResponse<String> response =
        HTTP.send(
            HttpRequest.newBuilder(uri)
                .header("Authorization", "Bearer " + token)
                .method(line.substring(0, space), HttpRequest.BodyPublishers.noBody())
                .build(),
            HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body().strip().replace('"', '\'');
  }
}
