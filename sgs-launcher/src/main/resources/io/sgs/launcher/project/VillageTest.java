package {{package}};

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import {{package}}.Bags.Gather;
import {{package}}.Bags.Item;
import {{package}}.Bags.Stack;
import {{package}}.Trades.Accept;
import {{package}}.Trades.Deal;
import {{package}}.Trades.Offer;
import {{package}}.Zones.Walk;
import {{package}}.Zones.Walker;

class VillageTest {
  private static final Deal APPLE_FOR_GEM = new Deal(Item.APPLE, Item.GEM);

  /** Running every transaction twice exposes state that is kept outside the world. */
  @RegisterExtension
  final TestServer server = TestServer.of(Path.of("app.properties")).rerunningTransactions();

  @Test
  void playersSeeOnlyTheirZoneAndHearEveryone() {
    TestPlayer ann = server.login("ann");
    TestPlayer bob = server.login("bob");
    walk(bob, 4);
    bob.request(new Chat.Say("It is dark."));

    assertEquals(Map.of("ann", new Walker(3, 2)), ann.mirror(Zones.ZONES).entries());
    assertEquals(Map.of("bob", new Walker(0, 2)), bob.mirror(Zones.ZONES).entries());
    assertEquals(List.of(new Chat.Said("bob", "It is dark.")), ann.takeEvents(Chat.Said.class));
  }

  @Test
  void anAppleThatIsOfferedTwiceIsSoldOnce() {
    TestPlayer ann = server.login("ann");
    TestPlayer bob = withGem("bob");
    TestPlayer cat = withGem("cat");
    ann.request(new Gather());
    ann.request(new Offer("bob", APPLE_FOR_GEM));
    ann.request(new Offer("cat", APPLE_FOR_GEM));

    bob.request(new Accept("ann", APPLE_FOR_GEM));
    assertEquals("lacking", cat.refusalOf(new Accept("ann", APPLE_FOR_GEM)));

    assertEquals(Map.of("GEM", new Stack(1)), ann.mirror(Bags.BAGS).entries());
    assertEquals(Map.of("APPLE", new Stack(1)), bob.mirror(Bags.BAGS).entries());
    assertEquals(Map.of("GEM", new Stack(1)), cat.mirror(Bags.BAGS).entries());
  }

  @Test
  void aBagOutlivesACrashAndHalfATradeIsUndone() {
    TestPlayer ann = server.login("ann");
    TestPlayer bob = server.login("bob");
    ann.request(new Gather());
    ann.request(new Offer("bob", APPLE_FOR_GEM));
    assertEquals("lacking", bob.refusalOf(new Accept("ann", APPLE_FOR_GEM)));
    server.crash();
    server.start();

    assertEquals(Map.of("APPLE", new Stack(1)), server.login("ann").mirror(Bags.BAGS).entries());
  }

  @Test
  void offersToAPlayerLapseWhenTheyLeave() {
    TestPlayer ann = server.login("ann");
    TestPlayer bob = server.login("bob");
    ann.request(new Offer("bob", APPLE_FOR_GEM));
    bob.logout();

    assertEquals(Map.of(), server.login("bob").mirror(Trades.OFFERS).entries());
  }

  private TestPlayer withGem(String name) {
    TestPlayer player = server.login(name);
    walk(player, 4);
    assertEquals(Item.GEM, player.request(new Gather()));
    walk(player, -1);
    return player;
  }

  private static void walk(TestPlayer player, int steps) {
    for (int i = 0; i < Math.abs(steps); i++) {
      player.request(new Walk(Integer.signum(steps), 0));
    }
  }
}
