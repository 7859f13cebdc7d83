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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Accounts and queues hold where data goes stale and a queue's owner stops. */
class PlayersOnTwoNodesTest {
  private static final int PLAYERS = 20;

  @TempDir Path folder;

  record Mode(String name) implements Serializable {}

  record Play(String mode) implements Request<Void> {}

  record Matched(List<String> players) {}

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
            match.players().forEach(player -> Events.send(player, new Matched(match.players())));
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

  @Test
  void playersOfBothNodesShareNamesBansAndQueues() throws Exception {
    Programs.require(
        ScratchDatabase.isInstalled(), "This test needs PostgreSQL: apt-get install postgresql");

    try (ScratchDatabase database = ScratchDatabase.start()) {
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
          assertThat(players.get(3).ended.get(60, SECONDS)).startsWith("[banned]");
          assertThatThrownBy(() -> new Player("device3", stops)).hasMessageContaining("Bye");
        }
        players.get(2).client.request(new Play("patient")).get(60, SECONDS);
        assertPairedOff(List.of(players.get(0), players.get(2)));
        assertThat(players).allMatch(player -> player.matches.isEmpty());
      }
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

  private static void assertPairedOff(List<Player> players) throws InterruptedException {
    var matches = new HashSet<Matched>();
    for (Player player : players) {
      Matched match = player.matches.poll(60, SECONDS);
      assertThat(match.players).contains(player.id);
      matches.add(match);
    }
    assertThat(matches).hasSize(players.size() / 2);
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
