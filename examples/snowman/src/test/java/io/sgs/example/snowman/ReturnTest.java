package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Players whose sessions are resumable, as the page's is. */
class ReturnTest extends GameFixture {
  private Human openPage(String name) {
    var human = new Human(server.loginResumable(name));
    human.send("HELLO");
    advance(101);
    return human;
  }

  @Test
  void aRecapTellsWhereWalksHaveLedWhileTheServerWasDown() {
    red = openPage("ann");
    blue = login("bob").get(0);
    red.send("READY");
    blue.send("READY");
    red.hear();
    blue.hear();
    red.takeBlueFlag();
    blue.pelt(1, 2);
    red.send("MOVEME", red.at, new Point(16, 30.7));
    red.hear();

    server.crash();
    advance(6000);
    server.start();
    red.link.resume();
    red.send("RECAP");

    // With two hits it makes 10 units in 6 s. The original's clients cannot resume.
    assertThat(red.hear())
        .startsWith("all: REMOVEMOB 2", "NEWGAME 1 default_map", "ADDMOB 1 16.0 20.7 0 0 ann")
        .endsWith("RECAP 2, 100 0 16.0 53.3, 101 1 16.0 20.7, 1 80 16.0 30.7");
  }

  @Test
  void aPageMayChatAndLearnTheWinnerForAsLongAsItStays() {
    red = openPage("ann");
    blue = openPage("bob");
    red.send("READY");
    blue.send("READY");
    red.hear();
    red.winForRed();
    advance(600_000);
    server.restart();
    red.link.resume();
    blue.link.resume();
    blue.hear();

    red.send("CHAT", "again?");
    blue.expect("all: CHAT 1 again?");
    blue.send("RECAP");
    assertThat(blue.hear())
        .startsWith("NEWGAME 2 default_map")
        .anyMatch(line -> line.startsWith("RECAP 3, 100 0 16.0 53.3, 101 1 "))
        .endsWith("ENDGAME 0", "SCORES 0 1, 1 0 ann, 0 1 bob");
  }

  @Test
  void nobodyIsSeatedWithAPageThatIsAway() {
    Human ann = openPage("ann");
    ann.link.drop();
    Human bob = login("bob").get(0);
    bob.expect();

    ann.link.resume();
    advance(100);
    assertThat(bob.hear()).contains("READY");
  }

  @Test
  void nobodyWaitsForAPageThatDropsWhileLoading() {
    Human ann = openPage("ann");
    Human bob = login("bob").get(0);
    bob.send("READY");
    bob.hear();
    ann.link.drop();
    bob.expect("all: STARTGAME");
  }

  @Test
  void onlyThoseWhoSaidHelloGetARecap() {
    Human ann = login("ann").get(0);
    ann.send("RECAP");
    ann.expect();
    ann.send("HELLO");
    ann.send("RECAP");
    assertThat(ann.hear()).endsWith("RECAP 0");
  }
}
