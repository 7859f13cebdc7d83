package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.say;
import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.TestLink.bytes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.DeliveryNotSupportedException;
import io.sgs.app.ManagedReference;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.auth.IdentityImpl;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Outside;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest extends InManualWorld {
  private interface Farewell extends Serializable {
    void disconnected(ManagedReference<ClientSession> session);
  }

  private record Leaver(ManagedReference<ClientSession> session, Farewell farewell)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {}

    @Override
    public void disconnected(boolean graceful) {
      farewell.disconnected(session);
      Journal.add("disconnected " + graceful);
    }
  }

  private void onDisconnect(Farewell farewell) {
    world.onLogin(session -> new Leaver(data().createReference(session), farewell));
  }

  /** Notes and echoes each message. "quit" removes the session. */
  @BeforeEach
  void play() {
    world.onLogin(
        session -> {
          Journal.add(session.getName() + " logged in");
          return new Player(
              session,
              (self, message) -> {
                Journal.add(message);
                self.send(bytes(message));
                if (message.equals("quit")) {
                  data().removeObject(self);
                }
              });
        });
  }

  private void holdCommits(boolean held) {
    world.failCommits(held ? new StoreUnavailableException("held") : null);
    world.advance(ofSeconds(1));
  }

  @Test
  void theClientIsAcceptedBeforeItHearsWhatLoggedInSent() {
    world.onLogin(
        session -> {
          session.send(bytes("one"));
          channels()
              .createChannel("hall", null, Delivery.RELIABLE)
              .join(session)
              .send(bytes("two"));
          return Player.echoing(session);
        });
    assertThat(world.login("ann").heard())
        .containsExactly("accepted", "one", "joined hall", "hall: two");
  }

  @ParameterizedTest
  @CsvSource({"false, The login was refused.", "true, Banned until May."})
  void aRefusalCommitsButTheClientHearsOnlyTheReason(boolean withReason, String heard) {
    world.run(() -> channels().createChannel("hall", null, Delivery.RELIABLE));
    world.onLogin(
        session -> {
          Journal.add("asked");
          channel("hall").join(session.send(bytes("one"))).send(bytes("two"));
          if (!withReason) {
            return null;
          }
          var listener = Player.echoing(session);
          session.disconnect("Banned until May.");
          return listener;
        });
    var before = records();
    assertThat(world.login("ann").heard()).containsExactly("refused: " + heard);
    world.restart();
    assertThat(journal()).containsExactly("asked");
    assertThat(records()).isEqualTo(before);
  }

  @Test
  void byDefaultASecondLoginIsRefusedWithoutAskingTheGame() {
    TestLink first = enter("ann");
    assertThat(world.login("ann").heard())
        .containsExactly("refused: That player is logged in already.");
    first.send("still here");
    assertThat(first.heard()).containsExactly("still here");
    assertThat(journal()).containsExactly("ann logged in", "still here");
  }

  @Test
  void aSecondLoginMayReplaceTheFirstWhichLeavesBeforeIt() {
    startOverWith("com.sun.sgs.impl.service.session.allow.new.login=true");
    play();
    TestLink first = enter("ann");
    TestLink second = enter("ann");
    world.run(() -> say("ann", "hello"));
    assertThat(first.heard()).containsExactly("disconnected: You logged in somewhere else.");
    assertThat(second.heard()).containsExactly("hello");
    assertThat(journal()).containsExactly("ann logged in", "ann was cut off", "ann logged in");
  }

  @Test
  void ofSeveralReplacingLoginsAtOnceTheLastStays() {
    startOverWith("sgs.login.replace=true");
    play();
    holdCommits(true);
    List<TestLink> links = List.of(world.login("ann"), world.login("ann"), world.login("ann"));
    holdCommits(false);
    world.run(() -> say("ann", "hello"));
    assertThat(links.get(0).heard()).last().asString().startsWith("disconnected");
    assertThat(links.get(1).heard()).last().asString().startsWith("refused");
    assertThat(links.get(2).heard()).containsExactly("accepted", "hello");
    assertThat(world.engine().sessionCount()).isOne();
  }

  @Test
  void aQuickReconnectWaitsForTheOldSessionsCallbacks() {
    TestLink first = enter("ann");
    holdCommits(true);
    first.send("last words");
    first.drop();
    TestLink second = world.login("ann");
    holdCommits(false);
    assertThat(second.heard()).containsExactly("accepted");
    assertThat(journal())
        .containsExactly("ann logged in", "last words", "ann was cut off", "ann logged in");
  }

  @Test
  void dataBeforeTheLoginReplyIsNotDelivered() {
    holdCommits(true);
    TestLink ann = world.login("ann");
    ann.send("early");
    holdCommits(false);
    assertThat(ann.heard()).containsExactly("accepted");
    assertThat(journal()).containsExactly("ann logged in");
  }

  @Test
  void aLinkLostDuringTheLoginLeavesNoSession() {
    var before = records();
    holdCommits(true);
    world.login("ann").drop();
    holdCommits(false);
    assertThat(journal()).containsExactly("ann logged in", "ann was cut off");
    assertThat(records()).isEqualTo(before);
  }

  @Test
  void aLogoutFollowsEarlierMessagesAndEndsTheSessionOnce() {
    TestLink ann = enter("ann");
    holdCommits(true);
    ann.send("one", "two");
    ann.logout();
    ann.send("too late");
    ann.logout();
    holdCommits(false);
    world.restart();
    assertThat(ann.heard()).containsExactly("one", "two", "logged out");
    assertThat(journal()).containsExactly("ann logged in", "one", "two", "ann logged out");
  }

  @Test
  void removingTheSessionWritesEarlierSendsAndStopsLaterMessages() {
    TestLink ann = enter("ann");
    ann.send("one", "quit", "too late");
    assertThat(ann.heard()).containsExactly("one", "quit", "disconnected: null");
    assertThat(journal()).containsExactly("ann logged in", "one", "quit", "ann was cut off");
  }

  @Test
  void aForcedDisconnectShowsAtOnceAndItsCallbackFindsNoSession() {
    onDisconnect(
        session -> assertThatThrownBy(session::get).isInstanceOf(ObjectNotFoundException.class));
    TestLink ann = enter("ann");
    world.run(
        () -> {
          ClientSession session = session("ann");
          assertThatThrownBy(() -> session.disconnect("x".repeat(1001)))
              .isInstanceOf(IllegalArgumentException.class);
          session.send(bytes("bye")).disconnect("Cheating.");
          session.disconnect("Again.");
          assertDisconnected(session);
          Journal.add("kicked");
        });
    assertThat(ann.heard()).containsExactly("bye", "disconnected: Cheating.");
    assertThat(journal()).containsExactly("kicked", "disconnected false");
  }

  @Test
  void aKickedPlayerWhoComesStraightBackIsNoDuplicate() {
    // These links act in the instant of the hand-over, as a thread on another core may.
    var again = new AtomicReference<TestLink>();
    TestLink ann = world.loginOn(Runnable::run, "ann");
    ann.onEnd(() -> again.set(world.loginOn(Runnable::run, "ann")));
    world.run(() -> session("ann").disconnect("Try again."));
    assertThat(ann.heard()).containsExactly("accepted", "disconnected: Try again.");
    assertThat(again.get().next()).isEqualTo("accepted");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void duringItsCallbackASessionIsDisconnectedButStillThere(boolean gameRemovesIt) {
    world.run(() -> channels().createChannel("hall", null, Delivery.RELIABLE));
    onDisconnect(
        reference -> {
          ClientSession session = reference.get();
          assertDisconnected(session);
          channel("hall").leave(session).join(session);
          if (gameRemovesIt) {
            data().removeObject(session);
          }
        });
    var before = records();
    TestLink ann = enter("ann");
    world.run(() -> channel("hall").join(session("ann")));
    ann.logout();
    assertThat(ann.heard()).containsExactly("joined hall", "logged out");
    assertThat(journal()).containsExactly("disconnected true");
    assertThat(records()).isEqualTo(before);
  }

  private static void assertDisconnected(ClientSession session) {
    assertThat(session.isConnected()).isFalse();
    assertThat(session.getName()).isEqualTo("ann");
    assertThat(session("ann")).isNull();
    assertThatThrownBy(() -> session.send(bytes("x"))).isInstanceOf(IllegalStateException.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sessionsLeftByAShutdownOrCrashAreDisconnectedAtTheNextBoot(boolean crash) {
    var calls = Outside.counter();
    onDisconnect(session -> calls.get().incrementAndGet());
    var before = records();
    int players = 1100;
    for (int i = 0; i < players; i++) {
      enter("player" + i);
    }
    if (crash) {
      world.crash();
    } else {
      world.engine().drain();
      assertThat(calls.get()).hasValue(0);
      world.restart();
    }
    assertThat(journal()).hasSize(players).containsOnly("disconnected false");
    assertThat(records()).isEqualTo(before);
  }

  @Test
  void aSessionKnowsItsPlayerAndIsEqualById() {
    TestLink ann = enter("ann");
    ClientSession kept = world.call(() -> session("ann"));
    world.run(
        () -> {
          assertThat(session("ann")).isEqualTo(kept).hasSameHashCodeAs(kept);
          assertThat(session("ann").getIdentity()).isEqualTo(new IdentityImpl("ann"));
          assertThat(session("ann").getRemoteAddress()).isEqualTo(ann.remoteAddress());
        });
    ann.logout();
    enter("ann");
    assertThat(world.call(() -> session("ann"))).isNotEqualTo(kept);
    assertThat(kept.toString()).contains("ann");
  }

  @Test
  void aDeliveryThatTheProtocolCannotGiveIsRefused() {
    TestLink tcp = enter("tcp");
    TestLink udp = world.login("udp", "", Set.of(Delivery.ORDERED_UNRELIABLE));
    world.run(
        () -> {
          assertThat(session("tcp").supportedDeliveries()).containsExactly(Delivery.RELIABLE);
          for (Delivery delivery : Delivery.values()) {
            session("tcp").send(bytes("x"), delivery);
          }
          session("udp").send(bytes("weak"), Delivery.UNRELIABLE);
          assertThatThrownBy(() -> say("udp", "strong"))
              .isInstanceOf(DeliveryNotSupportedException.class);
          Channel hall = channels().createChannel("hall", null, Delivery.UNORDERED_RELIABLE);
          assertThatThrownBy(() -> hall.join(Set.of(session("tcp"), session("udp"))))
              .isInstanceOf(DeliveryNotSupportedException.class);
        });
    assertThat(tcp.heard()).containsExactly("x", "x", "x", "x");
    assertThat(udp.heard()).containsExactly("accepted", "weak");
  }
}
