package io.sgs.example.snowman;

import io.sgs.server.SgsServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnowmanGameTest {
  @TempDir Path data;
  private SgsServer server;

  @BeforeEach
  void start() {
    start("2");
  }

  private void start(String playersPerGame) {
    var properties = new Properties();
    properties.setProperty("sgs.app.name", "Snowman");
    properties.setProperty("sgs.app.listener", SnowmanGame.class.getName());
    properties.setProperty("sgs.app.root", data.toString());
    properties.setProperty("sgs.net.address", "127.0.0.1");
    properties.setProperty("sgs.net.port", "0");
    properties.setProperty("numPlayersPerGame", playersPerGame);
    server = SgsServer.start(properties);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void twoLoginsMakeAMatchAndEachIsShownTheField() throws Exception {
    List<TestPlayer> players = List.of(login("ann"), login("zoë"));
    for (int id = 1; id <= 2; id++) {
      players
          .get(id - 1)
          .expect(
              "joined _GAMECHAN_Game0",
              "NEWGAME " + id + " default_map",
              "ADDMOB 1 16.0 48.0 0 0 ann",
              "ADDMOB 2 16.0 16.0 0 1 zoë",
              "ADDMOB 100 16.0 53.3 1 0 RedFlag",
              "ADDMOB 102 16.0 10.7 2 1 Goal",
              "ADDMOB 101 16.0 10.7 1 1 BlueFlag",
              "ADDMOB 103 16.0 53.3 2 0 Goal",
              "READY");
    }
  }

  @Test
  void playStartsOnlyWhenEveryPlayerIsReady() throws Exception {
    List<TestPlayer> players = seated("ann", "bob");
    TestPlayer ann = players.get(0);
    ann.ready();
    ann.ready();
    ann.move(16, 48, 20, 48);
    ann.chat("hurry");
    ann.expect("all: CHAT 1 hurry");
    players.get(1).ready();
    ann.expect("all: STARTGAME");
    ann.ready();
    ann.chat("go");
    ann.expect("all: CHAT 1 go");
  }

  @Test
  void aMoveFromAPlausiblePlaceReachesEveryone() throws Exception {
    List<TestPlayer> players = playing("ann", "bob");
    players.get(0).move(17.9f, 48, 20, 40);
    for (TestPlayer player : players) {
      player.expect("all: MOVEMOB 1 17.9 48.0 20.0 40.0");
    }
    players.get(1).move(16, 16, -5, 1e30f);
    players.get(0).expect("all: MOVEMOB 2 16.0 16.0 0.0 64.0");
  }

  @Test
  void anImpossibleMoveHaltsThePlayer() throws Exception {
    TestPlayer ann = playing("ann", "bob").get(0);
    ann.move(18, 48, 20, 40);
    ann.move(Float.NaN, 48, 20, 40);
    ann.move(16, 48, Float.NaN, 40);
    ann.move(16, 48, 20, Float.POSITIVE_INFINITY);
    for (int move = 0; move < 4; move++) {
      ann.expect("all: STOPMOB 1 16.0 48.0");
    }
  }

  @Test
  void chatStaysInItsMatchAndIsCutToLength() throws Exception {
    List<TestPlayer> first = playing("ann", "bob");
    List<TestPlayer> second = playing("cat", "dan");
    first.get(0).chat("⛄".repeat(21_000));
    first.get(1).expect("all: CHAT 1 " + "⛄".repeat(1000));
    second.get(1).chat("hello");
    second.get(0).expect("all: CHAT 2 hello");
  }

  @Test
  void malformedAndForgedMessagesAreIgnored() throws Exception {
    List<TestPlayer> players = playing("ann", "bob");
    TestPlayer ann = players.get(0);
    ann.send();
    ann.send(99);
    ann.send(0, 1, 2);
    ann.send(15, 0x7f, 0xff, 0xff, 0xff);
    ann.send(15, 0xff, 0xff, 0xff, 0xff);
    ann.sendOnChannel(5);
    ann.chat("still here");
    players.get(1).expect("all: CHAT 1 still here");
  }

  @Test
  void aPlayerWhoLeavesTheLobbyIsNotSeated() throws Exception {
    TestPlayer ann = login("ann");
    ann.chat("anyone?");
    ann.logout();
    login("bob");
    login("cat")
        .expect("joined _GAMECHAN_Game0", "NEWGAME 2 default_map", "ADDMOB 1 16.0 48.0 0 0 bob");
  }

  @Test
  void nobodyWaitsForAPlayerWhoLeftWhileLoading() throws Exception {
    List<TestPlayer> players = seated("ann", "bob");
    TestPlayer ann = players.get(0);
    ann.ready();
    players.get(1).drop();
    ann.expect("all: REMOVEMOB 2", "all: STARTGAME");
    ann.logout();
    playing("ann", "bob");
  }

  @Test
  void aRestartEmptiesTheLobbyAndTakesANewMatchSize() throws Exception {
    playing("ann", "bob");
    login("waiting");
    server.close();
    start("3");
    login("cat");
    login("dan");
    login("eve")
        .expect(
            "joined _GAMECHAN_Game1",
            "NEWGAME 3 default_map",
            "ADDMOB 1 14.3 48.0 0 0 cat",
            "ADDMOB 2 16.0 16.0 0 1 dan",
            "ADDMOB 3 17.7 48.0 0 0 eve");
  }

  private TestPlayer login(String name) throws Exception {
    var player = new TestPlayer(name);
    player.login(server.port());
    return player;
  }

  private List<TestPlayer> seated(String red, String blue) throws Exception {
    List<TestPlayer> players = List.of(login(red), login(blue));
    for (TestPlayer player : players) {
      player.skipTo("READY");
    }
    return players;
  }

  private List<TestPlayer> playing(String red, String blue) throws Exception {
    List<TestPlayer> players = seated(red, blue);
    for (TestPlayer player : players) {
      player.ready();
    }
    for (TestPlayer player : players) {
      player.expect("all: STARTGAME");
    }
    return players;
  }
}
