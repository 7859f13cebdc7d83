package io.sgs.example.snowman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedReference;
import io.sgs.app.OnlinePlayers;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Players who leave by asking to, and players whose {@code disconnected} call fails. */
class LeavingTest extends GameFixture {
  private static final long A_MINUTE = 60_000;

  private int objectsAtRest;

  /** Snowman, except that bob's {@code disconnected} throws. */
  public static final class Faulty implements AppListener, Serializable {
    private final SnowmanGame game = new SnowmanGame();

    @Override
    public void initialize(Properties props) {
      game.initialize(props);
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      var player = (Player) game.loggedIn(session);
      return session.getName().equals("bob")
          ? new FailsToLeave(AppContext.getDataManager().createReference(player))
          : player;
    }
  }

  record FailsToLeave(ManagedReference<Player> player)
      implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      player.get().receivedMessage(message);
    }

    @Override
    public void disconnected(boolean graceful) {
      throw new IllegalStateException("as asked");
    }
  }

  @BeforeEach
  void serveTheFaultyGame() {
    server.set("sgs.app.listener", Faulty.class.getName());
  }

  private void startCountedDuel() {
    objectsAtRest = server.objectCount();
    startDuel();
  }

  private static void cutOff(Human bob) {
    assertThatThrownBy(bob.link::drop).hasRootCauseMessage("as asked");
  }

  @Test
  void aPlayerLeavesAMatchAndMayJoinAnother() {
    startDuel();
    red.takeBlueFlag();
    blue.hear();
    red.send("LEAVE");
    red.send("LEAVE");
    blue.expect("all: REMOVEMOB 1");
    assertThat(red.link.channels()).isEmpty();

    red.send("REMATCH");
    advance(2600);
    assertThat(red.hear()).contains("READY");
  }

  @Test
  void aPlayerWhoLeavesTheLobbyIsNotSeated() {
    Human ann = login("ann").get(0);
    ann.send("LEAVE");
    advance(A_MINUTE);
    ann.expect();
  }

  @Test
  void aSessionThatIsRemovedBeforeItsPlayerIsToldLeavesTheMatch() {
    startDuel();
    server.run(() -> AppContext.getManager(OnlinePlayers.class).find("ann").disconnect("Out."));
    blue.expect("all: REMOVEMOB 1");
  }

  @Test
  void aMatchEndsThoughADisconnectHasFailed() {
    startDuel();
    cutOff(blue);
    red.winForRed();
    red.expect("all: ENDGAME 0");
    advance(5000);
    assertThat(red.link.channels()).isEmpty();
  }

  @Test
  void aSnowmanWhoseDisconnectHasFailedGoesWithinAMinute() {
    startDuel();
    cutOff(blue);
    advance(A_MINUTE);
    red.expect("all: REMOVEMOB 2");
  }

  @Test
  void theLastPlayerWithASessionTakesTheMatchAlong() {
    startCountedDuel();
    cutOff(blue);
    red.link.logout();
    // The removed objects' timers go when they fall due.
    advance(A_MINUTE);
    assertThat(server.objectCount()).isEqualTo(objectsAtRest);
  }

  @Test
  void nothingIsLeftWhenTheLastPlayersDisconnectFailsAfterARestart() {
    startCountedDuel();
    red.link.logout();
    server.crash();
    assertThatThrownBy(server::start).hasRootCauseMessage("as asked");
    server.restart();
    advance(2 * A_MINUTE);
    assertThat(server.objectCount()).isEqualTo(objectsAtRest);
  }

  @Test
  void aFailedDisconnectInTheLobbyHoldsNobodyUp() {
    objectsAtRest = server.objectCount();
    cutOff(login("bob").get(0));
    startMatch("ann", "cat").forEach(human -> human.link.logout());
    advance(2 * A_MINUTE);
    assertThat(server.objectCount()).isEqualTo(objectsAtRest);
  }
}
