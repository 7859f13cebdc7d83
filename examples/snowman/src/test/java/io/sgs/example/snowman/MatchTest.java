package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchTest extends GameFixture {
  @Test
  void nothingMovesUntilEveryPlayerIsReady() {
    List<Human> humans = login("ann", "bob");
    Human ann = humans.get(0);
    ann.hear();
    ann.send("READY");
    ann.send("READY");
    ann.send("MOVEME", ann.at, RED_HOME);
    ann.pelt(2, 1);
    ann.expect();
    humans.get(1).send("READY");
    ann.send("READY");
    ann.expect("all: STARTGAME");
  }

  @Test
  void nobodyWaitsForAPlayerWhoLeftWhileLoading() {
    List<Human> humans = login("ann", "bob");
    humans.get(0).send("READY");
    humans.get(1).link.drop();
    assertThat(humans.get(0).hear()).endsWith("all: REMOVEMOB 2", "all: STARTGAME");
  }

  @Test
  void nobodyWaitsMoreThanHalfAMinuteForASilentPlayer() {
    Human ann = login("ann", "bob").get(0);
    ann.send("READY");
    ann.hear();
    advance(29_000);
    ann.expect();
    advance(1000);
    ann.expect("all: STARTGAME");
    advance(60_000);
    ann.expect();
  }

  @Test
  void afterTheEndThereAreFiveSecondsForChatAlone() {
    startDuel();
    red.winForRed();
    red.expect("all: ENDGAME 0");
    red.send("SCORE", red.at);
    red.send("MOVEME", red.at, BLUE_HOME);
    blue.pelt(1, 1);
    advance(4999);
    blue.send("CHAT", "well played");
    red.expect("all: CHAT 2 well played");
    advance(1);
    assertThat(red.link.channels()).isEmpty();
    advance(60_000);
    red.expect();
    assertThat(red.link.isConnected()).isTrue();
  }

  @Test
  void aRematchWaitsLongerForTheOtherPlayer() {
    startDuel();
    red.send("REMATCH");
    red.expect();
    red.winForRed();
    red.send("REMATCH");
    red.send("REMATCH");
    advance(9000);
    red.expect("all: ENDGAME 0");
    blue.send("REMATCH");
    advance(100);
    assertThat(red.hear()).contains("NEWGAME 1 default_map", "ADDMOB 2 16.0 16.0 0 1 bob");
    assertThat(red.link.channels()).hasSize(1);
  }

  @Test
  void winsAndLossesAreRankedAndOutliveACrash() {
    startDuel();
    blue.send("HELLO");
    assertThat(blue.hear()).hasSize(2).endsWith("SCORES 0 0");
    red.winForRed();
    assertThat(blue.hear()).endsWith("all: ENDGAME 0", "SCORES 0 1, 1 0 ann, 0 1 bob");
    red.expect("all: ENDGAME 0");
    server.crash();
    server.start();

    Human bob = startMatch("bob", "cat").get(0);
    bob.winForRed();
    bob.send("HELLO");
    assertThat(bob.hear()).endsWith("SCORES 1 1, 1 0 ann, 1 1 bob, 0 1 cat");
  }

  @Test
  void onlyTheBestTenAreSent() {
    server.run(
        () -> {
          for (int wins = 1; wins <= 12; wins++) {
            for (int i = 0; i < wins; i++) {
              Leaderboard.get().add("p" + wins, true);
            }
          }
        });
    Human last = login("p1").get(0);
    last.send("HELLO");
    assertThat(last.hear().get(1)).startsWith("SCORES 1 0, 12 0 p12, 11 0 p11").endsWith("3 0 p3");
  }

  @Test
  void aMatchLeavesNothingBehindHoweverItEnds() {
    server.set("numRobotsPerGame", "2").set("robotDelay", "3600000");
    int objects = 0;
    // The leaderboard grows in a name's first two matches.
    for (int match = 0; match < 3; match++) {
      objects = server.objectCount();
      startDuel();
      red.winForRed();
      advance(5000);
      red.link.logout();
      blue.link.logout();
      advance(3_700_000);
    }

    startDuel();
    red.takeBlueFlag();
    red.link.drop();
    blue.link.logout();
    login("ann", "bob", "waiting");
    server.crash();
    server.start();
    advance(3_700_000);
    assertThat(server.objectCount()).isEqualTo(objects);
  }

  @Test
  void malformedAndForgedMessagesAreIgnored() {
    startDuel();
    Human waiting = login("cat").get(0);
    for (Human human : List.of(red, waiting)) {
      human.link.send(ByteBuffer.allocate(0));
      for (int opcode = -128; opcode < 16; opcode++) {
        human.link.send(ByteBuffer.wrap(new byte[] {(byte) opcode, 1, 2}));
      }
      human.send("CHAT", Integer.MAX_VALUE);
      human.send("CHAT", -1);
    }
    waiting.send("CHAT", "anyone?");
    red.link.sendOn(red.link.channels().get(0), Wire.encode("ENDGAME", 0));
    red.send("CHAT", "still here");
    blue.expect("all: CHAT 1 still here");
    waiting.expect();
  }
}
