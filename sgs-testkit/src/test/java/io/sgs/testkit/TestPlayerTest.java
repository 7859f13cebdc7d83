package io.sgs.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.tuple;

import io.sgs.app.AppContext;
import io.sgs.app.Delivery;
import io.sgs.app.OnlinePlayers;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TestPlayerTest {
  @RegisterExtension final TestServer server = TestServer.of(Arena.class);

  @Test
  void messagesAreTakenOnceAndInOrder() {
    TestPlayer alice = server.login("alice");
    TestPlayer bob = server.login("bob");
    alice.send("één");
    bob.sendOn("all", "two");
    alice.send("three");

    assertThat(alice.takeMessages())
        .extracting(Message::channel, Message::text)
        .containsExactly(tuple(null, "één"), tuple("all", "two"), tuple(null, "three"));
    assertThat(alice.takeTexts()).isEmpty();
    assertThat(bob.takeTexts()).containsExactly("two");
  }

  @Test
  void aPlayerCanBeInTwoChannelsOfOneName() {
    try (TestServer replacing = TestServer.of(Arena.class).set("sgs.channel.replace", "true")) {
      replacing.start();
      TestPlayer alice = replacing.login("alice");
      TestPlayer bob = replacing.login("bob");
      replacing.run(
          () ->
              AppContext.getChannelManager()
                  .createChannel("all", null, Delivery.RELIABLE)
                  .join(AppContext.getManager(OnlinePlayers.class).find("alice")));
      alice.sendOn("all", "new");
      bob.sendOn("all", "old");

      assertThat(alice.channels()).containsExactly("all", "all");
      assertThat(alice.takeTexts()).containsExactly("new", "old");
      assertThat(bob.takeTexts()).containsExactly("old");
    }
  }

  @Test
  void aResumablePlayerGetsWhatItMissedUntilTheGracePeriodEnds() {
    TestPlayer alice = server.loginResumable("alice");
    TestPlayer bob = server.login("bob");
    bob.sendOn("all", "before");
    alice.drop();
    bob.sendOn("all", "meanwhile");
    server.crash();
    server.start();
    alice.resume();
    alice.sendOn("all", "after");
    assertThat(alice.takeTexts()).containsExactly("before", "meanwhile", "after");

    alice.drop();
    server.advance(Duration.ofSeconds(61));
    alice.resume();
    assertThat(alice.reason()).contains("Log in again");
    assertThat(alice.channels()).isEmpty();
    assertThatIllegalStateException().isThrownBy(alice::resume);
    assertThatIllegalStateException().isThrownBy(bob::resume);
  }

  @Test
  void aBufferIsSentFromItsPositionAndLeftAlone() {
    TestPlayer alice = server.login("alice");
    ByteBuffer message = ByteBuffer.wrap(new byte[] {1, 2, -3}).position(1);
    alice.send(message);

    assertThat(message.position()).isEqualTo(1);
    assertThat(alice.takeMessages()).extracting(Message::bytes).containsExactly(message);
  }

  @Test
  void whatNoClientCouldSendIsRefused() {
    TestPlayer alice = server.login("alice");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> alice.send(ByteBuffer.allocate(65_535)))
        .withMessageContaining("65534");
    assertThatIllegalStateException()
        .isThrownBy(() -> alice.sendOn("red", "hi"))
        .withMessage("alice is not in the channel 'red', only in [all].");
  }

  @Test
  void aRefusedPlayerHasTheReason() {
    TestPlayer cheat = server.login("cheat");

    assertThat(cheat.isConnected()).isFalse();
    assertThat(cheat.reason()).isEqualTo("No cheats.");
    assertThatIllegalStateException()
        .isThrownBy(() -> cheat.send("hi"))
        .withMessage("cheat is not connected: No cheats.");
    assertThat(server.login("x".repeat(1001)).reason()).contains("at most 1000");
  }

  @Test
  void theGameHearsHowEachSessionEnded() {
    server.login("alice").logout();
    server.login("bob").drop();
    TestPlayer carol = server.login("carol");
    assertThat(carol.channels()).containsExactly("all");
    carol.send("kick");

    assertThat(carol.reason()).isEqualTo("Kicked.");
    assertThat(carol.channels()).isEmpty();
    assertThat(Arena.diaryOf(server))
        .containsExactly("alice left", "bob was lost", "carol was lost");
  }

  @Test
  void passwordsAreCheckedAcrossARestart() {
    server.set("sgs.app.authenticators", "password").set("sgs.auth.password.register", "true");
    assertThat(server.login("alice", "correct horse").isConnected()).isTrue();
    server.restart();

    assertThat(server.login("alice", "wrong horse").isConnected()).isFalse();
    assertThat(server.login("alice", "correct horse").isConnected()).isTrue();
  }
}
