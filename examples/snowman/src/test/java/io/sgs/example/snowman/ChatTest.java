package io.sgs.example.snowman;

import org.junit.jupiter.api.Test;

class ChatTest extends GameFixture {
  @Test
  void chatReachesBothTeamsAndNoOtherMatch() {
    startDuel();
    Human stranger = startMatch("cat", "dan").get(0);
    red.send("CHAT", "<b>héllo</b>");
    red.expect("all: CHAT 1 <b>héllo</b>");
    blue.expect("all: CHAT 1 <b>héllo</b>");
    stranger.expect();
  }

  @Test
  void aLongLineIsCutBetweenCharacters() {
    startDuel();
    red.send("CHAT", "🎿".repeat(16_000));
    blue.expect("all: CHAT 1 " + "🎿".repeat(1000));
  }
}
