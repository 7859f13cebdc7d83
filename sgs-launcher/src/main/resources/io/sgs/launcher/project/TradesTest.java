package {{package}};

import static org.junit.jupiter.api.Assertions.assertEquals;
import static {{package}}.Bags.Item.APPLE;
import static {{package}}.Bags.Item.GEM;

import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import {{package}}.Trades.Accept;
import {{package}}.Trades.Cancel;
import {{package}}.Trades.Closed;
import {{package}}.Trades.Offer;
import {{package}}.Trades.Outcome;
import {{package}}.Trades.Propose;

class TradesTest {
  private static final Offer OFFER = new Offer("ann", "bob", APPLE, GEM);

  /** Running every transaction twice exposes state that is kept outside the world. */
  @RegisterExtension
  final TestServer server = TestServer.of(Path.of("app.properties")).rerunningTransactions();

  @Test
  void anOfferIsAcceptedOnceAndOnlyAsItWasMade() {
    TestPlayer ann = loginWith("ann", APPLE);
    TestPlayer bob = loginWith("bob", GEM);
    ann.request(new Propose("bob", APPLE, GEM));
    assertEquals("no_offer", ann.refusalOf(new Accept(OFFER)));
    assertEquals("no_offer", bob.refusalOf(new Accept(new Offer("ann", "bob", GEM, GEM))));

    bob.request(new Accept(OFFER));
    assertEquals("no_offer", bob.refusalOf(new Accept(OFFER)));
    assertHasOnly(ann, GEM);
    assertHasOnly(bob, APPLE);
  }

  @Test
  void nobodyOffersWhatTheyLackOrHavePromised() {
    TestPlayer ann = loginWith("ann", APPLE);
    server.login("bob");
    server.login("cat");
    assertEquals("lacking", ann.refusalOf(new Propose("bob", GEM, APPLE)));
    assertEquals("not_here", ann.refusalOf(new Propose("dan", APPLE, GEM)));

    ann.request(new Propose("bob", APPLE, GEM));
    assertEquals("lacking", ann.refusalOf(new Propose("cat", APPLE, GEM)));
  }

  @Test
  void aDeclineAndAWithdrawalAreReportedAndGiveTheItemBack() {
    TestPlayer ann = loginWith("ann", APPLE);
    TestPlayer bob = loginWith("bob", GEM);
    ann.request(new Propose("bob", APPLE, GEM));
    assertEquals("busy", bob.refusalOf(new Propose("ann", GEM, APPLE)));
    bob.request(new Cancel("ann"));
    ann.request(new Propose("bob", APPLE, GEM));
    ann.request(new Cancel("bob"));

    var both = List.of(new Closed(OFFER, Outcome.DECLINED), new Closed(OFFER, Outcome.WITHDRAWN));
    assertEquals(both, ann.takeEvents(Closed.class));
    assertEquals(both, bob.takeEvents(Closed.class));
    assertHasOnly(ann, APPLE);
    assertHasOnly(bob, GEM);
  }

  @Test
  void anOfferedItemComesBackWhenACrashEndsTheSessions() {
    TestPlayer ann = loginWith("ann", APPLE);
    server.login("bob");
    ann.request(new Propose("bob", APPLE, GEM));
    server.crash();
    server.start();

    assertHasOnly(server.login("ann"), APPLE);
  }

  private TestPlayer loginWith(String name, Bags.Item item) {
    server.run(() -> Bags.add(name, item));
    return server.login(name);
  }

  private static void assertHasOnly(TestPlayer player, Bags.Item item) {
    assertEquals(Map.of(item.name(), new Bags.Stack(1)), player.mirror(Bags.BAGS).entries());
    assertEquals(Map.of(), player.mirror(Trades.OFFERS).entries());
  }
}
