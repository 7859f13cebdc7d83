package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.evict;
import static io.sgs.engine.testing.Scripts.say;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.config.Settings;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Leaver;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** However the engine ends a session, the game's {@code disconnected} call can still reach it. */
class EvictionTest {
  private static final String GONE = "ended: The session has ended. Log in again.";

  private final TestWorld world =
      TestWorld.manual(Settings.LOGIN_REPLACES.key() + "=true", "sgs.resume.backlog.size=64 KiB");

  @BeforeEach
  void scriptTheGame() {
    world.run(Journal::create);
    world.onLogin(Leaver::of);
  }

  @AfterEach
  void stop() {
    world.close();
  }

  @Test
  void aPlainSessionHearsTheReason() {
    TestLink ann = world.login("ann");
    world.run(() -> evict("ann"));
    assertThat(ann.heard()).containsExactly("accepted", "disconnected: Out.");
    assertAnnHasLeftNothing();
  }

  @Test
  void aResumableSessionHearsTheReasonAndCannotResume() {
    var ann = new ResumingClient(world, "ann");
    ann.send("counted");
    world.run(() -> evict("ann"));
    ann.resume();
    assertThat(ann.heard()).containsExactly("ended: Out.", GONE);
    assertAnnHasLeftNothing();
  }

  @Test
  void aDroppedSessionEndsAtOnce() {
    var ann = new ResumingClient(world, "ann");
    ann.drop();
    world.run(() -> evict("ann"));
    assertAnnHasLeftNothing();
    ann.resume();
    assertThat(ann.heard()).containsExactly(GONE);
  }

  @Test
  void aSecondLoginEndsTheFirstSessionInTheSameWay() {
    world.login("ann");
    world.login("ann").logout();
    assertThat(Journal.of(world)).containsExactly("ann was cut off", "ann logged out");
  }

  @Test
  void aFullBacklogEndsASessionInTheSameWay() {
    new ResumingClient(world, "ann").drop();
    world.run(() -> say("ann", "x".repeat(60_000)));
    world.run(() -> say("ann", "x".repeat(60_000)));
    assertAnnHasLeftNothing();
  }

  @Test
  void aStopEndsAPlainSessionInTheSameWay() {
    world.login("ann");
    world.restart();
    assertAnnHasLeftNothing();
  }

  private void assertAnnHasLeftNothing() {
    assertThat(world.failures()).isEmpty();
    assertThat(Journal.of(world)).containsExactly("ann was cut off");
    for (Space space : List.of(Space.LOGIN, Space.ONLINE, Space.RESUME, Space.HANDLED)) {
      assertThat(world.count(space)).as("%s", space).isZero();
    }
  }
}
