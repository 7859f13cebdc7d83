package io.sgs.engine.contract;

import static io.sgs.engine.testing.TestLink.bytes;
import static io.sgs.engine.testing.TestLink.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.OnlinePlayers;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import io.sgs.protocol.ResumableInput;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResumeTest {
  private static final String GONE = "ended: The session has ended. Log in again.";

  TestWorld world;
  ResumingClient ann;

  private record Guest(String name) implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      if (text(message).equals("throw")) {
        throw new IllegalStateException("as asked");
      }
      Journal.add(text(message));
      session(name).send(bytes("re " + text(message)));
    }

    @Override
    public void dropped() {
      Journal.add(name + " dropped");
    }

    @Override
    public void resumed() {
      Journal.add(name + " resumed");
    }

    @Override
    public void disconnected(boolean graceful) {
      Journal.add(name + " gone " + graceful);
    }
  }

  @BeforeEach
  void logIn() {
    start(TestWorld.manual("sgs.resume.backlog.size=64 KiB", "sgs.resume.backlog.budget=1 MiB"));
  }

  private void start(TestWorld started) {
    world = started;
    world.onLogin(session -> new Guest(session.getName()));
    world.run(() -> AppContext.getChannelManager().createChannel("hall", null, Delivery.RELIABLE));
    ann = new ResumingClient(world, "ann");
  }

  @AfterEach
  void stop() {
    world.close();
  }

  private static ClientSession session(String name) {
    return AppContext.getManager(OnlinePlayers.class).find(name);
  }

  private static Channel hall() {
    return AppContext.getChannelManager().getChannel("hall");
  }

  private void tell(String name, String text) {
    world.run(() -> session(name).send(bytes(text)));
  }

  void crash(ResumingClient... clients) {
    Arrays.stream(clients).forEach(ResumingClient::forgetLink);
    world.crash();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatWasMissedArrivesOnceInOrderAndUnreliableMessagesDoNot(boolean throughCrash) {
    tell("ann", "before");
    ann.drop();
    world.run(
        () -> {
          hall().send(bytes("too early")).join(session("ann")).send(bytes("one"));
          session("ann").send(bytes("stale"), Delivery.UNRELIABLE).send(bytes("two"));
          hall().leave(session("ann")).send(bytes("too late")).join(session("ann"));
        });
    ann.send("queued");
    if (throughCrash) {
      crash(ann);
    }
    ann.resume();
    world.run(() -> hall().send(bytes("three")));

    assertThat(ann.heard())
        .containsExactly(
            "before",
            "resumed",
            "joined hall",
            "hall: one",
            "two",
            "left hall",
            "joined hall",
            "re queued",
            "hall: three");
    assertThat(Journal.of(world)).containsExactly("ann dropped", "ann resumed", "queued");
  }

  @Test
  void memberWhoLeftBeforeACrashGetsWhatWasSentWhileItWasIn() {
    world.run(() -> hall().join(session("ann")));
    ann.acknowledge();
    world.advance(Duration.ofSeconds(30));
    assertThat(world.count(Space.DELIVERY)).isZero();
    ann.deaf = true;
    world.run(() -> AppContext.getDataManager().removeObject(hall().send(bytes("last"))));
    crash(ann);
    ann.deaf = false;
    ann.resume();

    assertThat(ann.heard()).containsExactly("joined hall", "resumed", "hall: last", "left hall");
  }

  @Test
  void messageCountsOnceWhetherItCommittedFailedOrWasLostInACrash() {
    ann.deaf = true;
    ann.send("a");
    ann.send("throw");
    ann.sendUnsettled("b");
    crash(ann);
    ann.deaf = false;
    ann.resume();

    assertThat(ann.heard()).containsExactly("resumed", "re a", "re b");
    assertThat(world.failures()).hasSize(1);
    assertThat(ann.handled).isEqualTo(3);
  }

  @Test
  void resumeTakesOverFromAHalfOpenLinkWhoseMessagesAreStillQueued() {
    ann.sendUnsettled("a");
    ann.resume();

    assertThat(ann.heard()).containsExactly("resumed", "re a");
    assertThat(Journal.of(world)).containsExactly("a", "ann dropped", "ann resumed");
  }

  @Test
  void lostReplyToAResumeLosesNothingEvenAcrossACrash() {
    ann.missesProgress = true;
    tell("ann", "one");
    ann.deaf = true;
    tell("ann", "two");
    ann.resume();
    ann.resume();
    crash(ann);
    ann.deaf = false;
    ann.resume();

    assertThat(ann.heard()).containsExactly("one", "resumed", "two");
  }

  @Test
  void keyChangesAndTheOldOneDiesOnceTheClientHasTheNew() {
    byte[] first = ann.key;
    ann.resume();
    byte[] second = ann.key;
    ann.acknowledge();
    crash(ann);
    ann.key = first;
    ann.resume();
    ann.key = second;
    ann.resume();

    assertThat(second).isNotEqualTo(first);
    assertThat(ann.heard()).containsExactly("resumed", GONE, "resumed");
  }

  @Test
  void graceRunsOnlyWhileTheServerDoesAndIsNotRenewedByARestart() {
    ann.drop();
    world.advance(Duration.ofSeconds(40));
    world.restartAfter(Duration.ofDays(1));
    world.advance(Duration.ofSeconds(19));
    assertThat(Journal.of(world)).containsExactly("ann dropped");
    world.advance(Duration.ofSeconds(3));
    ann.resume();

    assertThat(Journal.of(world)).containsExactly("ann dropped", "ann gone false");
    assertThat(ann.heard()).containsExactly(GONE);
    assertThat(world.count(Space.RESUME) + world.count(Space.HANDLED)).isZero();
  }

  @Test
  void backlogPastItsLimitEndsTheSession() {
    ann.drop();
    tell("ann", "x".repeat(60_000));
    assertThat(Journal.of(world)).containsExactly("ann dropped");
    tell("ann", "x".repeat(6000));
    ann.resume();

    assertThat(Journal.of(world)).containsExactly("ann dropped", "ann gone false");
    assertThat(ann.heard()).containsExactly(GONE);
  }

  @Test
  void spentBudgetEndsOnlyTheSessionFurthestBehind() {
    var bob = new ResumingClient(world, "bob");
    tell("bob", "little");
    world.run(
        () -> IntStream.range(0, 20).forEach(i -> session("ann").send(bytes("x".repeat(60_000)))));

    assertThat(Journal.of(world)).containsExactly("ann gone false");
    assertThat(bob.isLinked()).isTrue();
  }

  @Test
  void broadcastsCountAgainstTheBacklogOfAMemberThatHasDropped() {
    world.run(() -> hall().join(session("ann")).send(bytes("while linked")));
    ann.drop();
    world.run(() -> hall().send(bytes("x".repeat(60_000))));
    assertThat(Journal.of(world)).containsExactly("ann dropped");
    world.run(() -> hall().send(bytes("x".repeat(6000))));

    assertThat(Journal.of(world)).containsExactly("ann dropped", "ann gone false");
  }

  @Test
  void aBroadcastSpendsTheBudgetOnceAndOnlyUntilAllMembersHaveIt() {
    var bob = new ResumingClient(world, "bob");
    world.run(() -> hall().join(session("ann")).join(session("bob")));
    for (int i = 0; i < 40; i++) {
      world.run(() -> hall().send(bytes("x".repeat(60_000))));
      ann.acknowledge();
      if (i % 12 == 11) {
        bob.acknowledge();
      }
    }
    assertThat(Journal.of(world)).isEmpty();
    for (int i = 0; i < 20; i++) {
      world.run(() -> hall().send(bytes("x".repeat(60_000))));
      ann.acknowledge();
    }

    assertThat(Journal.of(world)).containsExactly("bob gone false");
  }

  @Test
  void aBroadcastToAMemberThatHadGoneQuietStaysInTheLogUntilItIsAcknowledged() {
    world.run(() -> hall().join(session("ann")).send(bytes("one")));
    ann.acknowledge();
    world.advance(Duration.ofSeconds(20));
    world.run(() -> hall().send(bytes("two")));
    world.advance(Duration.ofSeconds(30));

    assertThat(world.count(Space.DELIVERY)).isOne();
  }

  @Test
  void whatABootLoadsAgainSpendsNoBudget() {
    for (int i = 0; i < 20; i++) {
      tell("ann", "x".repeat(60_000));
      ann.acknowledge();
    }
    crash(ann); // before any checkpoint knows of those acknowledgements
    ann.resume();

    assertThat(ann.heard()).hasSize(21).endsWith("resumed");
    assertThat(Journal.of(world)).containsExactly("ann dropped", "ann resumed");
  }

  @Test
  void longBootDoesNotCountAgainstAClientThatCouldNotAcknowledge() {
    world.close();
    var kept = new InMemoryStore();
    var slow = new AtomicBoolean();
    InvocationHandler slowToBoot =
        (proxy, method, arguments) -> {
          if (method.getName().equals("scan")
              && arguments[0].equals(KeyRange.all(Space.LOGIN))
              && slow.getAndSet(false)) {
            world.clock().skip(Duration.ofMinutes(5)); // as a migration might take
          }
          return method.invoke(kept, arguments);
        };
    start(TestWorld.manual(Reflection.newProxy(Store.class, slowToBoot)));
    ann.deaf = true;
    tell("ann", "one");
    slow.set(true);
    crash(ann);
    ann.deaf = false;
    ann.resume();

    assertThat(slow).isFalse();
    assertThat(ann.heard()).containsExactly("resumed", "one");
  }

  @Test
  void clientThatNeverAcknowledgesCannotKeepTheLogForEver() {
    tell("ann", "one");
    world.advance(Duration.ofSeconds(170));
    assertThat(ann.isLinked()).isTrue();
    world.advance(Duration.ofSeconds(40));

    assertThat(ann.heard()).last().asString().contains("too far behind");
    assertThat(world.count(Space.DELIVERY)).isZero();
  }

  @Test
  void trimmingKeepsWhatALaggardNeedsAndABootLoadsNoMore() {
    var bob = new ResumingClient(world, "bob");
    world.run(() -> hall().join(session("ann")).join(session("bob")));
    ann.drop();
    world.run(() -> hall().send(bytes("news")));
    assertThat(world.count(Space.DELIVERY)).as("the joins, and one broadcast").isEqualTo(2);
    bob.acknowledge();
    world.advance(Duration.ofSeconds(30));
    crash(ann, bob);
    ann.resume();
    bob.resume();

    assertThat(ann.heard()).containsExactly("joined hall", "resumed", "hall: news");
    assertThat(bob.heard()).containsExactly("joined hall", "hall: news", "resumed");
  }

  @Test
  void idleSessionAndItsHeartbeatsWriteNothing() {
    ann.send("a");
    ann.acknowledge();
    world.advance(Duration.ofSeconds(20));
    var written = new ArrayList<Version>();
    world.beforeCommit(written::addAll);
    for (int second = 0; second < 100; second++) {
      ann.act(ResumableInput::ping);
      ann.acknowledge();
      world.advance(Duration.ofSeconds(1));
    }

    assertThat(written).isEmpty();
  }

  @Test
  void channelWithNoResumableMemberStoresNoBroadcast() {
    TestLink bob = world.login("bob");
    world.run(() -> hall().join(session("bob")).send(bytes("hi")));

    assertThat(bob.heard()).containsExactly("accepted", "joined hall", "hall: hi");
    assertThat(world.count(Space.DELIVERY)).isZero();
  }

  @Test
  void logIsStillTrimmedAfterTheLastResumableSessionHasGone() {
    TestLink bob = world.login("bob");
    world.run(() -> hall().join(session("ann")).join(session("bob")));
    ann.act(ResumableInput::logout);
    world.advance(Duration.ofSeconds(30));
    world.run(() -> hall().send(bytes("hi")));
    world.advance(Duration.ofSeconds(30));

    assertThat(bob.heard()).endsWith("hall: hi");
    assertThat(world.count(Space.DELIVERY)).isZero();
  }

  @Test
  void fullOutboxDropsTheLinkAndNotTheSession() {
    world.close();
    start(TestWorld.manual("sgs.session.outbox.size=128 KiB"));
    ann.setWritable(false);
    world.run(
        () -> IntStream.range(0, 4).forEach(i -> session("ann").send(bytes("x".repeat(60_000)))));
    world.advance(Duration.ofSeconds(11));
    ann.resume();

    assertThat(ann.heard()).hasSize(6).startsWith("aborted", "resumed");
  }

  @Test
  void freshLoginReplacesADroppedSessionButNotALinkedOne() {
    assertThat(world.login("ann").heard()).singleElement().asString().startsWith("refused");
    ann.drop();
    assertThat(world.login("ann").heard()).containsExactly("accepted");
    ann.resume();

    assertThat(ann.heard()).containsExactly(GONE);
    assertThat(Journal.of(world)).containsExactly("ann dropped", "ann gone false");
  }

  @Test
  void kickedOrLoggedOutSessionCannotResume() {
    var bob = new ResumingClient(world, "bob");
    bob.act(ResumableInput::logout);
    world.run(() -> session("ann").disconnect("Cheating."));
    ann.resume();
    crash(ann, bob);
    bob.resume();

    assertThat(ann.heard()).containsExactly("ended: Cheating.", GONE);
    assertThat(bob.heard()).containsExactly("logged out", GONE);
  }

  @Test
  void clientAheadOfARestoredStoreIsTurnedAwayHoweverManyBootsLater() {
    tell("ann", "one");
    ann.position++; // as if it had seen one more, in a world that was then rolled back
    crash(ann);
    tell("ann", "two");
    crash(ann);
    ann.resume();

    assertThat(ann.heard()).last().asString().contains("after a restore");
    assertThat(Journal.of(world)).containsExactly("ann dropped", "ann gone false");
  }
}
