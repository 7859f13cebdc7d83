package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.later;
import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.Scripts.task;
import static io.sgs.engine.testing.Scripts.tasks;
import static io.sgs.engine.testing.TestLink.bytes;
import static io.sgs.engine.testing.TestLink.text;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import io.sgs.app.ExceptionRetryStatus;
import io.sgs.app.MessageRejectedException;
import io.sgs.app.ObjectIOException;
import io.sgs.app.ResourceUnavailableException;
import io.sgs.app.Task;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Outside;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.Scripts;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Transaction;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What follows a failure for good, in each kind of callback. */
class GameFailureTest extends InManualWorld {
  private static void fail() {
    Journal.add("rolled back");
    throw new IllegalStateException("bug");
  }

  private record Leaving(Scripts.StoredTask action) implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {}

    @Override
    public void disconnected(boolean graceful) {
      try {
        action.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private record Quiet() implements ChannelListener, Serializable {
    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {}
  }

  private static final class Fussy implements ChannelListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {
      channel.send(message);
      if (text(message).equals("bad")) {
        fail();
      }
    }

    @Override
    public void memberLeft(Channel channel, ClientSession session) {
      fail();
    }
  }

  @Test
  void loggedInIsCommittedButTheLoginIsRefused() {
    world.onLogin(
        session -> {
          session.send(bytes("never"));
          Journal.add("written");
          later(0, () -> Journal.add("scheduled"));
          throw new IllegalStateException("bug");
        });
    assertThat(world.login("ann").heard()).containsExactly("refused: The login was refused.");
    assertThat(journal()).containsExactly("written", "scheduled");
    assertFailureOf("loggedIn for 'ann'").hasMessage("bug");
  }

  @Test
  void aLoginThatCannotCommitIsRefusedAndMayBeTriedAgain() {
    world.onLogin(
        session -> {
          Cell.bind("bad", 0).content = new Object();
          return Player.echoing(session);
        });
    var before = records();
    assertThat(world.login("ann").heard()).containsExactly("refused: The login was refused.");
    assertFailureOf("loggedIn for 'ann'").isInstanceOf(ObjectIOException.class);
    assertThat(records()).isEqualTo(before);
    world.onLogin(Player::echoing);
    enter("ann");
  }

  @Test
  void aRetryableFailureInLoggedInIsNoRefusal() {
    var attempts = Outside.counter();
    world.onLogin(
        session -> {
          session.send(bytes("attempt " + attempts.get().incrementAndGet()));
          if (attempts.get().get() == 1) {
            throw new ResourceUnavailableException("busy");
          }
          return Player.echoing(session);
        });
    assertThat(world.login("ann").heard()).containsExactly("accepted", "attempt 2");
  }

  @Test
  void aFailedMessageIsLostAndTheNextIsHandled() {
    world.onLogin(
        session ->
            new Player(
                session,
                (self, message) -> {
                  self.send(bytes(message));
                  if (message.equals("bad")) {
                    fail();
                  }
                }));
    TestLink ann = enter("ann");
    ann.send("one", "bad", "two");
    assertThat(ann.heard()).containsExactly("one", "two");
    assertThat(journal()).isEmpty();
    assertFailureOf("receivedMessage for 'ann'").hasMessage("bug");
  }

  private TestLink enterFussyChannel() {
    world.onLogin(Player::echoing);
    TestLink ann = enter("ann");
    world.run(
        () ->
            channels().createChannel("hall", new Fussy(), Delivery.RELIABLE).join(session("ann")));
    ann.heard();
    return ann;
  }

  @Test
  void aFailedChannelMessageIsLostAndTheNextIsHandled() {
    TestLink ann = enterFussyChannel();
    ann.sendOn("hall", "bad");
    ann.sendOn("hall", "good");
    assertThat(ann.heard()).containsExactly("hall: good");
    assertThat(journal()).isEmpty();
    assertFailureOf("'ann'").hasMessage("bug");
  }

  @Test
  void aFailureInMemberLeftDoesNotCostTheSessionItsDisconnectedCall() {
    TestLink ann = enterFussyChannel();
    ann.logout();
    assertThat(ann.heard()).containsExactly("logged out");
    assertThat(journal()).containsExactly("ann logged out");
    assertThat(world.call(() -> channel("hall").hasSessions())).isFalse();
    assertFailureOf("'ann'").hasMessage("bug");
  }

  @Test
  void aFailedDisconnectedIsNotCalledAgainAndTheSessionIsClearedUp() {
    var calls = Outside.counter();
    world.run(() -> channels().createChannel("hall", null, Delivery.RELIABLE));
    world.onLogin(
        session -> {
          channel("hall").join(session);
          return new Leaving(
              () -> {
                calls.get().incrementAndGet();
                fail();
              });
        });
    var before = records();
    enter("ann").drop();
    world.restart();
    assertThat(calls.get()).hasValue(1);
    assertThat(journal()).isEmpty();
    assertThat(records()).isEqualTo(before);
    assertFailureOf("disconnected for 'ann'").hasRootCauseMessage("bug");
    enter("ann");
  }

  @Test
  void disconnectedIsNamedAfterTheSessionsListenerAndNotAChannels() {
    world.run(() -> channels().createChannel("hall", new Quiet(), Delivery.RELIABLE));
    world.onLogin(
        session -> {
          channel("hall").join(session);
          return new Leaving(() -> Journal.add(Transaction.current().code().getSimpleName()));
        });
    enter("ann").drop();
    assertThat(journal()).containsExactly("Leaving");
  }

  @Test
  void aFailedOneShotTaskIsDiscarded() {
    var before = records();
    world.run(() -> later(0, GameFailureTest::fail));
    world.restart();
    assertThat(journal()).isEmpty();
    assertThat(records()).isEqualTo(before);
    assertFailureOf("Task").hasMessage("bug");
  }

  @Test
  void aFailedPeriodicRunIsSkippedAndLaterOnesRun() {
    var runs = Outside.counter();
    Task task =
        task(
            () -> {
              Journal.add("run " + runs.get().incrementAndGet());
              if (runs.get().get() == 2) {
                throw new IOException("bug");
              }
            });
    world.run(() -> tasks().schedulePeriodicTask(task, 10, 10));
    world.advance(ofMillis(30));
    assertThat(journal()).containsExactly("run 1", "run 3");
    assertFailureOf("Task").hasMessage("bug");
  }

  @Test
  void aMessageThatIsAlwaysRejectedDoesNotKeepItsPlayerOutForEver() {
    world.onLogin(
        session ->
            new Player(
                session,
                (self, message) -> {
                  throw new MessageRejectedException("never");
                }));
    TestLink ann = enter("ann");
    ann.send("stuck");
    ann.drop();
    enter("ann");
    assertThat(journal()).containsExactly("ann was cut off");
    assertFailureOf("receivedMessage").isInstanceOf(MessageRejectedException.class);
  }

  @Test
  void anInterruptFlagLeftByOneCallbackDoesNotReachTheNext() {
    try (var threaded = TestWorld.threaded(new InMemoryStore(), "sgs.task.threads=1")) {
      threaded.onLogin(
          session ->
              new Player(
                  session,
                  (self, message) -> {
                    self.send(bytes("interrupted " + Thread.currentThread().isInterrupted()));
                    Thread.currentThread().interrupt();
                  }));
      TestLink ann = threaded.login("ann");
      ann.next();
      ann.send("one", "two");
      assertThat(List.of(ann.next(), ann.next())).containsOnly("interrupted false");
    }
  }

  /** Like an exception that builds its text from managed objects, long after the transaction. */
  private static final class Unspeakable extends RuntimeException implements ExceptionRetryStatus {
    private static final long serialVersionUID = 1;

    @Override
    public String getMessage() {
      return data().nextBoundName(null);
    }

    @Override
    public boolean shouldRetry() {
      return getMessage() != null;
    }
  }

  @Test
  void anExceptionWhoseOwnMethodsThrowIsAFailureLikeAnyOther() {
    world.run(
        () ->
            later(
                0,
                () -> {
                  throw new Unspeakable();
                }));
    assertThat(world.failures()).hasSize(1);
    Throwable reported = world.failures().remove(0).cause();
    assertThat(reported.getClass()).isEqualTo(Unspeakable.class);
    GameFailures.logged(world.clock()).failed("A task", reported);
  }
}
