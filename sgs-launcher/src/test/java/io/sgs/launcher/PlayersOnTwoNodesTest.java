package io.sgs.launcher;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.accounts.Account;
import io.sgs.accounts.AccountBan;
import io.sgs.accounts.AccountRequests.Register;
import io.sgs.accounts.AccountRequests.SetDisplayName;
import io.sgs.accounts.Accounts;
import io.sgs.accounts.client.AccountClient;
import io.sgs.app.CurrentServer;
import io.sgs.engine.web.Programs;
import io.sgs.matchmaking.Match;
import io.sgs.matchmaking.MatchQueue;
import io.sgs.perf.postgres.ScratchDatabase;
import io.sgs.records.Api;
import io.sgs.records.Events;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import io.sgs.records.RequestFailedException;
import io.sgs.records.SimpleRecordClient;
import io.sgs.server.SgsServer;
import java.io.Serializable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Accounts and queues hold where data goes stale and a queue's owner stops. */
@Tag("slow")
class PlayersOnTwoNodesTest {
  private static final int PLAYERS = 20;

  private static ScratchDatabase database;

  @TempDir Path folder;

  record Mode(String name) implements Serializable {}

  record Play(String mode) implements Request<Void> {}

  /** {@code root} is the folder of the node that made the match. */
  record Matched(List<String> players, String root) {}

  record Banish(String player) implements Request<Void> {}

  public static final class Game extends RecordGame {
    private static final MatchQueue<Mode> DUELS =
        new MatchQueue<>("duels", 1, 1) {
          @Override
          protected String pool(Mode mode) {
            return mode.name;
          }

          @Override
          protected void matched(Match<Mode> match) {
            String root = CurrentServer.get().setting("sgs.app.root");
            match
                .players()
                .forEach(player -> Events.send(player, new Matched(match.players(), root)));
          }
        };

    @Override
    protected void declare(Api api) {
      api.include(Accounts.REQUESTS);
      api.include(DUELS);
      api.handle(
          Play.class, (session, play) -> DUELS.enqueue(session.getName(), new Mode(play.mode)));
      api.handle(
          Banish.class,
          (session, ban) -> Accounts.get().ban(ban.player, new AccountBan("Bye", null)));
    }
  }

  private final class Player implements SimpleRecordClient.Listener {
    final CompletableFuture<String> ended = new CompletableFuture<>();
    final BlockingQueue<Matched> matches = new LinkedBlockingQueue<>();
    final SimpleRecordClient client = new SimpleRecordClient(this);
    final String id;

    Player(String device, SgsServer node) throws Exception {
      var address = new Properties();
      address.putAll(Map.of("host", "127.0.0.1", "port", "" + node.port()));
      client.on(Matched.class, matches::add);
      id = new AccountClient(client, address, folder.resolve(device)).login().get(60, SECONDS).id();
    }

    @Override
    public void disconnected(boolean graceful, String reason) {
      ended.complete(reason);
    }
  }

  @BeforeAll
  static void startDatabase() {
    Programs.require(
        ScratchDatabase.isInstalled(), "This test needs PostgreSQL: apt-get install postgresql");
    database = ScratchDatabase.start();
  }

  @AfterAll
  static void closeDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @Test
  void playersOfBothNodesShareNamesBansAndQueues() throws Exception {
    String url = database.newWorld();
    try (SgsServer stays = start(url, "stays")) {
      var players = new ArrayList<Player>();
      try (SgsServer stops = start(url, "stops")) {
        for (int i = 0; i < PLAYERS; i++) {
          players.add(new Player("device" + i, i % 2 == 0 ? stays : stops));
        }
        onlyOneGets(players, new SetDisplayName("Ann"));
        onlyOneGets(players.subList(0, 4), new Register("ann", "correct horse"));

        // The first ticket makes its node the queue's owner.
        players.get(1).client.request(new Play("crowd")).get(60, SECONDS);
        players.get(0).client.request(new Play("patient")).get(60, SECONDS);
        List<Player> crowd = players.subList(1, PLAYERS - 1);
        crowd.stream()
            .skip(1)
            .map(player -> player.client.request(new Play("crowd")))
            .toList()
            .forEach(CompletableFuture::join);
        assertPairedOff(crowd);

        players.get(0).client.request(new Banish(players.get(3).id)).get(60, SECONDS);
        assertThat(AccountClient.readReason(players.get(3).ended.get(60, SECONDS)).code())
            .isEqualTo("banned");
        assertThatThrownBy(() -> new Player("device3", stops)).hasMessageContaining("Bye");
      }
      players.get(2).client.request(new Play("patient")).get(60, SECONDS);
      assertPairedOff(List.of(players.get(0), players.get(2)));
      assertThat(players).allMatch(player -> player.matches.isEmpty());
    }
  }

  /** To the database, a node that is fenced in mid-play is the same as one that was killed. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aQueueWhoseOwnerEndsLosesNoTicketAndMatchesNobodyTwice(boolean killed) throws Exception {
    String url = database.newWorld();
    try (SgsServer owner = start(url, "owner");
        SgsServer stays = start(url, "stays")) {
      var players = new ArrayList<Player>();
      for (int i = 0; i < 2 * PLAYERS + 2; i++) {
        players.add(new Player("device" + i, i == 0 ? owner : stays));
      }
      List<Player> first = players.subList(0, 2);
      List<Player> patient = players.subList(2, 2 + PLAYERS / 2);
      List<Player> partners = players.subList(2 + PLAYERS / 2, 2 + PLAYERS);
      List<Player> crowd = players.subList(2 + PLAYERS, players.size());
      for (Player player : first) {
        player.client.request(new Play("first")).get(60, SECONDS);
      }
      assertThat(assertPairedOff(first)).allMatch(match -> match.root.endsWith("owner"));
      playInPoolsOfTheirOwn(patient);

      // The owner ends while these tickets are being stored and matched.
      var requests =
          crowd.stream().map(player -> player.client.request(new Play("crowd"))).toList();
      requests.get(PLAYERS / 2).get(60, SECONDS);
      if (killed) {
        try (Connection sql = DriverManager.getConnection(url);
            Statement fence = sql.createStatement()) {
          fence.execute("SELECT sgs_fence_1(1, false)");
        }
      } else {
        owner.close();
      }

      playInPoolsOfTheirOwn(partners);
      assertPairedOff(crowd);
      assertThat(assertPairedOff(players.subList(2, 2 + PLAYERS)))
          .allMatch(match -> match.root.endsWith("stays"));
      assertThat(players).allMatch(player -> player.matches.isEmpty());
    }
  }

  private static void playInPoolsOfTheirOwn(List<Player> players) throws Exception {
    for (int i = 0; i < players.size(); i++) {
      players.get(i).client.request(new Play("pool" + i)).get(60, SECONDS);
    }
  }

  private static void onlyOneGets(List<Player> players, Request<Account> request) {
    List<CompletableFuture<String>> outcomes =
        players.stream()
            .map(player -> player.client.request(request))
            .map(
                answer ->
                    answer.handle(
                        (account, failure) ->
                            failure == null
                                ? "got"
                                : ((RequestFailedException) failure.getCause()).code()))
            .toList();
    assertThat(outcomes)
        .map(CompletableFuture::join)
        .containsOnly("got", "taken")
        .containsOnlyOnce("got");
  }

  private static Set<Matched> assertPairedOff(List<Player> players) throws InterruptedException {
    var matches = new HashSet<Matched>();
    for (Player player : players) {
      Matched match = player.matches.poll(60, SECONDS);
      assertThat(match.players).contains(player.id);
      matches.add(match);
    }
    assertThat(matches).hasSize(players.size() / 2);
    return matches;
  }

  private SgsServer start(String url, String root) {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "sgs.app.name", "Duels",
            "sgs.app.listener", Game.class.getName(),
            "sgs.app.authenticators", "accounts",
            "sgs.app.root", folder.resolve(root).toString(),
            "sgs.cluster.url", url,
            "sgs.net.address", "127.0.0.1",
            "sgs.net.port", "0",
            "sgs.task.timeout", "30 s"));
    return SgsServer.start(settings);
  }
}
