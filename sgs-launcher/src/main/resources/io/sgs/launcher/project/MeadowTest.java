package {{package}};

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import {{package}}.Meadow.Input;
import {{package}}.Meadow.Pickup;
import {{package}}.Meadow.Walker;

class MeadowTest {
  private static final Input STAND = new Input(0, 0);

  @RegisterExtension final TestServer server = TestServer.of(Path.of("app.properties"));

  @Test
  void newcomersStandApart() {
    for (int i = 0; i < 9; i++) {
      server.login("guest " + i);
    }
    List<Walker> all = join("ann").room().entities(Walker.class).stream().toList();

    assertEquals(10, all.size());
    for (Walker one : all) {
      assertEquals(1, all.stream().filter(other -> one.distanceTo(other.x, other.y) < 1).count());
    }
  }

  @Test
  void aDiagonalIsNoFaster() {
    TestPlayer ann = join("ann");
    Walker walker = walkerOf(ann);
    double x = walker.x;
    double y = walker.y;
    ann.play(new Input(1, 1), 20);
    ann.play(STAND, 5);

    assertEquals(Meadow.SPEED, walker.distanceTo(x, y), 0.05);
  }

  @Test
  void aPlayerAtTheFarEndIsHeardAndNotSeen() {
    TestPlayer ann = join("ann");
    TestPlayer bob = join("bob");
    bob.play(new Input(1, 0), 120);
    bob.request(new Chat.Say("Over here!"));

    assertEquals(Meadow.HALF_WIDTH, walkerOf(bob).x, 0.01);
    assertEquals(1, ann.room().entities(Walker.class).size());
    assertEquals("bob", ann.takeEvents(Chat.Said.class).get(0).player());
  }

  @Test
  void afterACrashAnItemIsInTheBagAndNotOnTheGround() {
    TestPlayer ann = join("ann");
    Walker walker = walkerOf(ann);
    Pickup nearest =
        ann.room().entities(Pickup.class).stream()
            .min(Comparator.comparingDouble(pickup -> walker.distanceTo(pickup.x, pickup.y)))
            .orElseThrow();
    double distance = walker.distanceTo(nearest.x, nearest.y);
    float dx = (float) ((nearest.x - walker.x) / distance);
    float dy = (float) ((nearest.y - walker.y) / distance);
    for (int tick = 0; tick < 100 && ann.mirror(Bags.BAGS).size() == 0; tick++) {
      ann.play(new Input(dx, dy), 1);
    }

    server.crash();
    server.start();
    ann.resume();
    ann.play(STAND, 5);

    assertEquals(Map.of(nearest.item.name(), new Bags.Stack(1)), ann.mirror(Bags.BAGS).entries());
    assertNull(ann.room().entities(Pickup.class).withId(nearest.id()));
  }

  @Test
  void aWalkerWaitsThroughADropAndGoesAtALogout() {
    TestPlayer ann = join("ann");
    TestPlayer bob = join("bob");
    Walker seenByAnn = ann.room().entities(Walker.class).withId(bob.room().followedId());

    bob.drop();
    server.advance(Duration.ofSeconds(1));
    assertTrue(seenByAnn.away);

    bob.resume();
    bob.logout();
    server.advance(Duration.ofSeconds(1));
    assertEquals(1, ann.room().entities(Walker.class).size());
  }

  private TestPlayer join(String name) {
    TestPlayer player = server.loginResumable(name);
    player.play(STAND, 1);
    return player;
  }

  private static Walker walkerOf(TestPlayer player) {
    return player.room().entities(Walker.class).mine();
  }
}
