package io.sgs.engine.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SendRateTest {
  private TestWorld world;

  private TestLink enter(String... settings) {
    world = TestWorld.manual(settings);
    world.onLogin(Player::echoing);
    return world.login("ann");
  }

  @AfterEach
  void stop() {
    world.close();
  }

  /** Sends whenever the server reads, and returns how many messages it took. */
  private int flood(TestLink link, String message, int seconds) {
    link.heard();
    int sent = 0;
    for (int tick = 0; tick < seconds * 100; tick++) {
      for (; !link.isPaused() && sent < 10_000; sent++) {
        link.send(message);
      }
      world.advance(Duration.ofMillis(10));
    }
    assertThat(link.heard()).hasSize(sent).containsOnly(message);
    return sent;
  }

  @Test
  void fastSenderIsSlowedToTheRateAndLosesNothing() {
    assertThat(flood(enter("sgs.session.rate.messages=20"), "a", 10)).isBetween(215, 225);
  }

  @Test
  void largeMessagesCountByTheirBytes() {
    assertThat(flood(enter("sgs.session.rate.bytes=10000"), "a".repeat(2000), 10))
        .isBetween(52, 57);
  }

  @Test
  void longSilenceSavesUpOnlyASmallBurst() {
    TestLink ann = enter("sgs.session.rate.messages=20");
    world.advance(Duration.ofMinutes(5));
    assertThat(flood(ann, "a", 1)).isBetween(38, 62);
  }

  @Test
  void clientAtTheRateIsNeverPausedWhateverOthersDo() {
    TestLink ann = enter("sgs.session.rate.messages=20");
    TestLink bob = world.login("bob");
    for (int i = 0; i < 200; i++) {
      while (!bob.isPaused()) {
        bob.send("b");
      }
      ann.send("a");
      assertThat(ann.isPaused()).isFalse();
      world.advance(Duration.ofMillis(50));
    }
  }
}
