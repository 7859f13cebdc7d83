package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.say;
import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.TestLink.bytes;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.Delivery;
import io.sgs.app.MessageRejectedException;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Outside;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import java.time.Duration;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inboxes and outboxes at their limits. */
class FlowControlTest extends InManualWorld {
  private static final String KILOBYTE = "x".repeat(1000);

  private TestLink ann;
  private TestLink bob;

  /**
   * Both players join a reliable and an unreliable channel. Messages wait while "shut" is bound.
   */
  private void enterWith(String... settings) {
    startOverWith(settings);
    world.run(
        () -> {
          channels().createChannel("sure", null, Delivery.RELIABLE);
          channels().createChannel("lossy", null, Delivery.UNRELIABLE);
        });
    world.onLogin(
        session -> {
          channel("sure").join(session);
          channel("lossy").join(session);
          return new Player(
              session,
              (self, message) -> {
                if (message.startsWith("x") && data().nextBoundName("s") != null) {
                  throw new MessageRejectedException("shut");
                }
                self.send(bytes(message));
              });
        });
    ann = enter("ann");
    bob = enter("bob");
    ann.heard();
    bob.heard();
  }

  private static void broadcast(String channel, int kilobytes) {
    for (int i = 0; i < kilobytes; i++) {
      channel(channel).send(bytes(KILOBYTE));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sgs.session.inbox.size=10k", "sgs.session.inbox.budget=10k"})
  void aFastSenderIsPausedAndLosesNothing(String limit) {
    enterWith(limit);
    world.run(() -> Cell.bind("shut", 0));
    int sent = 0;
    while (!ann.isPaused() && sent < 100) {
      ann.send(KILOBYTE);
      sent++;
    }
    assertThat(sent).isBetween(9, 11);
    bob.send("unaffected");
    assertThat(bob.heard()).containsExactly("unaffected");
    assertThat(bob.isPaused()).isFalse();
    world.run(() -> data().removeBinding("shut"));
    world.advance(ofSeconds(2));
    assertThat(ann.isPaused()).isFalse();
    assertThat(ann.heard()).hasSize(sent).containsOnly(KILOBYTE);
  }

  @Test
  void aCrowdThatIsOverdueTogetherIsDroppedAFewAtATime() {
    enterWith("sgs.session.outbox.size=10k", "sgs.session.outbox.grace=1s");
    var crowd = IntStream.range(0, 20).mapToObj(number -> enter("deaf" + number)).toList();
    crowd.forEach(link -> link.setWritable(false));
    world.run(() -> broadcast("sure", 20));
    int sessions = world.engine().sessionCount();

    world.await(() -> world.engine().sessionCount() < sessions);
    assertThat(sessions - world.engine().sessionCount()).isEqualTo(8);
    world.advance(Duration.ofMillis(2));
    assertThat(sessions - world.engine().sessionCount()).isEqualTo(crowd.size());
  }

  @Test
  void oneLargeBurstReachesAClientThatCatchesUpInTime() {
    enterWith();
    ann.setWritable(false);
    world.run(() -> broadcast("sure", 3000));
    world.advance(ofSeconds(9));
    ann.setWritable(true);
    world.advance(ofSeconds(9));
    assertThat(ann.heard()).hasSize(3000).isEqualTo(bob.heard());
  }

  @Test
  void aSlowReaderLosesUnreliableMessagesFirstAndKeepsTheRestInOrder() {
    enterWith("sgs.session.outbox.size=10k");
    ann.setWritable(false);
    world.run(
        () -> {
          say("ann", "first");
          broadcast("lossy", 50);
          broadcast("sure", 5);
          say("ann", "last");
        });
    world.advance(ofMinutes(1));
    ann.setWritable(true);
    assertThat(ann.heard()).hasSize(7).startsWith("first", "sure: " + KILOBYTE).endsWith("last");
    assertThat(bob.heard()).hasSize(55);
  }

  @Test
  void aReaderThatStaysBehindIsDroppedAndNoSendFails() {
    enterWith("sgs.session.outbox.size=10k");
    ann.setWritable(false);
    world.run(() -> broadcast("sure", 50));
    world.advance(ofMillis(9999));
    assertThat(ann.heard()).isEmpty();
    world.advance(ofMillis(300));
    assertThat(ann.heard()).containsExactly("aborted");
    assertThat(bob.heard()).hasSize(50);
    assertThat(journal()).containsExactly("ann was cut off");
  }

  @Test
  void pastTheSharedBudgetTheFurthestBehindIsDroppedAtOnce() {
    enterWith("sgs.session.outbox.budget=100k");
    ann.setWritable(false);
    bob.setWritable(false);
    world.run(
        () -> {
          say("bob", "a little");
          for (int i = 0; i < 200; i++) {
            say("ann", KILOBYTE);
          }
        });
    bob.setWritable(true);
    assertThat(ann.heard()).containsExactly("aborted");
    assertThat(bob.heard()).containsExactly("a little");
  }

  @Test
  void aKickedClientThatReadsNothingIsStillClosed() {
    enterWith();
    ann.setWritable(false);
    world.run(() -> session("ann").disconnect("Out."));
    enter("ann");
    world.advance(ofSeconds(11));
    assertThat(ann.heard()).containsExactly("aborted");
  }

  @Test
  void whileTheStoreIsBehindNewTransactionsWait() {
    enterWith("sgs.data.pending.budget=64k");
    var handled = Outside.counter();
    world.onLogin(
        session ->
            new Player(
                session,
                (self, message) -> {
                  handled.get().incrementAndGet();
                  Cell.bind("a", 0).content = new byte[10_000];
                  self.send(bytes(message));
                }));
    TestLink cat = enter("cat");
    world.failCommits(new StoreUnavailableException("held"));
    cat.send(Collections.nCopies(100, "write").toArray(String[]::new));
    world.advance(ofSeconds(1));
    assertThat(handled.get()).hasValueBetween(1, 10);
    assertThat(cat.heard()).isEmpty();
    world.failCommits(null);
    world.advance(ofSeconds(1));
    assertThat(cat.heard()).hasSize(100);
  }
}
