package io.sgs.engine.postgres;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.say;
import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.TestLink.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.sgs.app.Delivery;
import io.sgs.engine.config.Settings;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Leaver;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.Scripts;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TwoNodeSessionsTest extends InCluster {
  @BeforeEach
  void openTheHall() {
    one.run(
        () -> {
          Journal.create();
          channels().createChannel("hall", null, Delivery.RELIABLE);
        });
    one.onLogin(
        session -> {
          channel("hall").join(session);
          return new Player(
              session,
              (self, text) -> {
                Journal.add(text);
                self.send(bytes("got " + text));
              });
        });
  }

  @Test
  void aPlayerIsFoundAndSentToFromAnyNodeInCallOrder() {
    TestLink ann = enter(one, "ann");
    two.run(
        () -> {
          say("ann", "first");
          channel("hall").send(bytes("second"));
          channel("hall").leave(session("ann"));
          channel("hall").send(bytes("unheard"));
          channel("hall").join(session("ann"));
          session("ann").send(bytes("third"), Delivery.UNRELIABLE);
        });
    one.run(() -> say("ann", "fourth"));
    assertThat(ann.heard())
        .containsExactly(
            "joined hall", "first", "hall: second", "left hall", "joined hall", "third", "fourth");
  }

  @Test
  void membersOnDifferentNodesSeeOneOrder() {
    TestLink ann = enter(one, "ann");
    TestLink bob = enter(two, "bob");
    ann.sendOn("hall", "a");
    bob.sendOn("hall", "b");
    ann.sendOn("hall", "c");
    settle();
    assertThat(ann.heard())
        .isEqualTo(bob.heard())
        .containsExactly("joined hall", "hall: a", "hall: b", "hall: c");
  }

  @Test
  void aPlayerIsDisconnectedFromAnotherNode() {
    TestLink ann = enter(one, "ann");
    two.run(() -> session("ann").disconnect("Goodbye."));
    settle();
    assertThat(ann.heard()).containsExactly("joined hall", "disconnected: Goodbye.");
    assertThat(Journal.of(two)).containsExactly("ann was cut off");
    assertNothingIsLeftOfSessions();
  }

  @Test
  void sessionsEvictedFromAnotherNodeStillExistWhenTheGameIsTold() {
    one.onLogin(Leaver::of);
    TestLink ann = enter(one, "ann");
    var bob = new ResumingClient(one, "bob");
    new ResumingClient(one, "cat").drop();
    two.run(() -> List.of("ann", "bob", "cat").forEach(Scripts::evict));
    settle();
    assertThat(ann.heard()).containsExactly("disconnected: Out.");
    assertThat(bob.heard()).containsExactly("ended: Out.");
    assertThat(Journal.of(two))
        .containsExactlyInAnyOrder("ann was cut off", "bob was cut off", "cat was cut off");
    assertNothingIsLeftOfSessions();
  }

  @Test
  void anEvictionStandsThoughTheSessionsNodeDiesBeforeItHearsOfIt() {
    one.onLogin(Leaver::of);
    var ann = new ResumingClient(one, "ann");
    two.run(() -> Scripts.evict("ann"));
    ann.resumeOn(two);
    assertThat(ann.heard()).containsExactly("ended: The session has ended. Log in again.");
    kill(one);
    await(() -> InCluster.clusterOf(two.engine()).isRemoved(idOf(one)));
    assertThat(Journal.of(two)).containsExactly("ann was cut off");
    assertNothingIsLeftOfSessions();
  }

  @Test
  void aLoginWaitsForAnEvictedSessionToDepart() {
    new ResumingClient(one, "ann");
    two.run(() -> Scripts.evict("ann"));
    TestLink again = two.login("ann");
    two.advance(Duration.ofSeconds(1));
    settle();
    settle();
    assertThat(again.next()).isEqualTo("accepted");
  }

  @Test
  void aSecondLoginOnAnotherNodeIsRefused() {
    TestLink ann = enter(one, "ann");
    assertThat(two.login("ann").next()).isEqualTo("refused: That player is logged in already.");
    ann.logout();
    enter(two, "ann");
  }

  @Test
  void aSecondLoginMayReplaceTheFirstOnceThatHasDeparted() {
    TestWorld three = start(Settings.LOGIN_REPLACES.key() + "=true");
    TestLink first = enter(one, "ann");
    TestLink second = three.login("ann");
    three.advance(Duration.ofSeconds(3));
    assertThat(second.heard()).isEmpty();
    settle();
    settle();
    assertThat(first.heard())
        .containsExactly("joined hall", "disconnected: You logged in somewhere else.");
    assertThat(second.heard()).containsExactly("accepted", "joined hall");
    assertThat(Journal.of(two)).containsExactly("ann was cut off");
  }

  @Test
  void aDeadNodesPlainSessionsAreDisconnectedOnce() {
    start();
    List<String> names = IntStream.range(0, 8).mapToObj(i -> "player" + i).toList();
    names.forEach(name -> enter(one, name));
    kill(one);
    await(() -> InCluster.clusterOf(two.engine()).isRemoved(idOf(one)));
    assertThat(Journal.of(two))
        .containsExactlyInAnyOrderElementsOf(Lists.transform(names, name -> name + " was cut off"));
    assertNothingIsLeftOfSessions();
  }

  @Test
  void aResumableSessionLeavesAPausedNodeWithAllThatItMissed() {
    var ann = new ResumingClient(one, "ann");
    ann.send("1");
    ann.deaf = true;
    ann.send("2");
    two.run(() -> channel("hall").send(bytes("unread by its node")));
    ann.sendUnsettled("3");
    ann.deaf = false;

    ann.resumeOn(two);
    two.run(() -> channel("hall").send(bytes("later")));
    settle();
    assertThat(ann.heard())
        .containsExactly(
            "joined hall",
            "got 1",
            "resumed",
            "got 2",
            "hall: unread by its node",
            "got 3",
            "hall: later");
    assertThat(Journal.of(one)).containsExactly("1", "2", "3");
    assertThat(one.engine().sessionCount()).isZero();
  }

  @Test
  void aSessionThatMovesToAndFroUnheardGetsEachMessageOnceAndOnlyWhileAMember() {
    enter(one, "bob");
    enter(two, "cat");
    var ann = new ResumingClient(one, "ann");
    ann.deaf = true;
    var expected = new ArrayList<>(List.of("joined hall", "resumed"));
    for (int move = 0; move < 4; move++) {
      String text = "before move " + move;
      running
          .get(move / 2)
          .run(
              () -> {
                channel("hall").send(bytes(text));
                channel("hall").leave(session("ann"));
                channel("hall").send(bytes("not for ann"));
                channel("hall").join(session("ann"));
              });
      expected.addAll(List.of("hall: " + text, "left hall", "joined hall"));
      running.forEach(node -> node.advance(Duration.ofSeconds(15))); // Logs are trimmed.
      ann.deaf = move < 3;
      ann.resumeOn(move % 2 == 0 ? two : one);
    }
    assertThat(ann.heard()).isEqualTo(expected);

    ann.acknowledge();
    running.forEach(node -> node.advance(Duration.ofSeconds(15)));
    running.forEach(node -> node.advance(Duration.ofSeconds(15)));
    assertThat(one.count(Space.LOG_RETENTION)).isZero();
    assertThat(ask("SELECT count(*) FROM sgs_log", Long.class)).isLessThanOrEqualTo(2);
  }

  @Test
  void aMoveFindsWhatWasSentBeforeABatchThatFillsAPage() {
    enter(two, "bob");
    var ann = new ResumingClient(one, "ann");
    ann.deaf = true;
    one.run(() -> say("ann", "before"));
    // The other log runs ahead, so the next batch leaves a gap in this one's positions.
    one.run(() -> IntStream.range(0, 5).forEach(i -> say("bob", "aside")));
    String large = "x".repeat(60_000);
    one.run(() -> IntStream.range(0, 20).forEach(i -> channel("hall").send(bytes(large))));

    ann.deaf = false;
    ann.resumeOn(two);
    assertThat(Lists.transform(ann.heard(), line -> line.replace(large, "large")))
        .startsWith("joined hall", "resumed", "before", "hall: large")
        .hasSize(23);
  }

  @Test
  void aDeadNodesResumableSessionWaitsOnASurvivorAndResumesOnAThird() {
    var ann = new ResumingClient(one, "ann");
    ann.deaf = true;
    ann.send("1");
    kill(one);
    two.run(() -> say("ann", "while homeless"));
    await(() -> two.engine().sessionCount() == 1);
    two.run(() -> channel("hall").send(bytes("while adopted")));

    ann.deaf = false;
    ann.resumeOn(start());
    assertThat(ann.heard())
        .containsExactly(
            "joined hall", "resumed", "got 1", "while homeless", "hall: while adopted");
    ann.acknowledge();
    await(() -> InCluster.clusterOf(two.engine()).isRemoved(idOf(one)));
    ann.act(input -> input.logout());
    assertThat(Journal.of(two)).containsExactly("1", "ann logged out");
    assertNothingIsLeftOfSessions();
  }

  @Test
  void aNodeThatHasNotHeardOfAMoveDoesNotEndTheSession() {
    var ann = new ResumingClient(one, "ann");
    for (int i = 0; i < 2; i++) {
      ann.resumeOn(two);
      ann.acknowledge();
    }
    ann.send("1");
    ann.heard();
    ann.resumeOn(one);
    ann.send("2");
    assertThat(ann.heard()).containsExactly("resumed", "got 2");
  }

  @Test
  void aWrongKeyMovesNothing() {
    var ann = new ResumingClient(one, "ann");
    ann.key = ann.key.clone();
    ann.key[ann.key.length - 1] ^= 1;
    ann.resumeOn(two);
    settle();
    assertThat(ann.heard()).last().isEqualTo("ended: The session has ended. Log in again.");
    assertThat(one.engine().sessionCount()).isEqualTo(1);
  }

  private void assertNothingIsLeftOfSessions() {
    for (Space space :
        EnumSet.of(
            Space.LOGIN,
            Space.PLAYER,
            Space.ONLINE,
            Space.MEMBER,
            Space.RESUME,
            Space.HANDLED,
            Space.LOG_RETENTION)) {
      assertThat(two.count(space)).as("%s", space).isZero();
    }
  }
}
