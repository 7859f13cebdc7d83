package io.sgs.example.skirmish;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.accounts.AccountRequests;
import io.sgs.accounts.Accounts;
import io.sgs.example.skirmish.Market.Browse;
import io.sgs.example.skirmish.Market.Buy;
import io.sgs.example.skirmish.Market.MyListings;
import io.sgs.example.skirmish.Market.Offer;
import io.sgs.example.skirmish.Market.Offers;
import io.sgs.example.skirmish.Market.Sell;
import io.sgs.example.skirmish.Market.Withdraw;
import io.sgs.example.skirmish.Support.GrantGold;
import io.sgs.testkit.TestPlayer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarketTest extends ArenaFixture {
  private static final Item GEM = new Item("0-1", Item.Type.GEM);

  @Test
  void aListedItemOutlivesACrashAndIsSoldOnceForItsPrice() {
    TestPlayer ann = login("ann");
    TestPlayer bob = login("bob");
    giveAndSell(ann, GEM, 30);
    assertThat(ann.refusalOf(new Sell(GEM.id(), 30))).isEqualTo("lacking");
    assertThat(bob.refusalOf(new Buy(GEM.id(), 30))).isEqualTo("too_poor");
    server.backOffice(new GrantGold("bob", 70));
    assertThat(bob.refusalOf(new Buy(GEM.id(), 29))).isEqualTo("gone");
    server.crash();
    server.start();
    ann.resume();
    bob.resume();

    bob.request(new Buy(GEM.id(), 30));

    assertThat(bob.refusalOf(new Buy(GEM.id(), 30))).isEqualTo("gone");
    assertThat(ann.refusalOf(new Withdraw(GEM.id()))).isEqualTo("gone");
    assertThat(bag(ann)).isEmpty();
    assertThat(bag(bob).values()).containsExactly(GEM);
    assertThat(profile(ann).gold()).isEqualTo(30);
    assertThat(profile(bob).gold()).isEqualTo(40);
  }

  @Test
  void onlyItsSellerWithdrawsAListing() {
    TestPlayer ann = login("ann");
    giveAndSell(ann, GEM, 30);
    assertThat(login("bob").refusalOf(new Withdraw(GEM.id()))).isEqualTo("gone");
    assertThat(ann.request(new MyListings()).offers()).hasSize(1);

    ann.request(new Withdraw(GEM.id()));

    assertThat(bag(ann).values()).containsExactly(GEM);
    assertThat(ann.request(new MyListings()).offers()).isEmpty();
  }

  @Test
  void offersOfOneKindComeCheapestFirstInPages() {
    TestPlayer ann = login("ann");
    TestPlayer bob = login("bob");
    bob.request(new AccountRequests.SetDisplayName("Bobby"));
    for (int price = Market.MOST_LISTINGS; price > 0; price--) {
      giveAndSell(ann, new Item("1-" + price, Item.Type.GEM), price);
    }
    giveAndSell(bob, GEM, 20);
    giveAndSell(bob, new Item("dear", Item.Type.GEM), 21);
    giveAndSell(bob, new Item("other", Item.Type.COIN), 5);

    Offers first = ann.request(new Browse(Item.Type.GEM, 20, null));
    assertThat(first.offers()).extracting(Offer::price).hasSize(Market.PAGE_SIZE).isSorted();
    assertThat(ann.request(new Browse(Item.Type.GEM, 20, first.next())))
        .isEqualTo(new Offers(List.of(new Offer(GEM.id(), GEM.kind(), 20, "Bobby")), null));
    assertThat(ann.refusalOf(new Sell("any", 1))).isEqualTo("too_many");
  }

  @Test
  void badRequestsAreRefused() {
    TestPlayer ann = login("ann");
    server.run(() -> Bags.add("ann", GEM));
    assertThat(ann.refusalOf(new Sell(GEM.id(), 0))).isEqualTo("bad_price");
    assertThat(ann.refusalOf(new Sell(GEM.id(), Market.HIGHEST_PRICE + 1))).isEqualTo("bad_price");
    for (String odd : new String[] {"", "x".repeat(5000)}) {
      assertThat(ann.refusalOf(new Sell(odd, 1))).isEqualTo("lacking");
      assertThat(ann.refusalOf(new Buy(odd, 1))).isEqualTo("gone");
      assertThat(ann.refusalOf(new Matches.Watch(odd))).isEqualTo("no_match");
      assertThat(backOfficeRefusalOf(new GrantGold(odd, 1))).isEqualTo("no_player");
    }
    assertThat(backOfficeRefusalOf(new GrantGold("ann", -1))).isEqualTo("too_poor");
  }

  @Test
  void aDeletedAccountTakesItsBagGoldListingsAndRankEvenFromARunningMatch() {
    TestPlayer ann = play("ann");
    TestPlayer bob = play("bob");
    giveAndSell(ann, GEM, 30);
    server.run(
        () -> {
          Bags.add("ann", new Item("kept", Item.Type.COIN));
          Bags.add("ann", new Item("dropped", Item.Type.COIN));
          Ranks.WEEKLY.submit("ann", 9);
        });
    ann.request(new Bags.Drop("dropped"));
    server.advance(TURN);

    server.run(() -> Accounts.get().delete("ann"));

    assertThat(server.call(() -> Bags.BAGS.map("ann").entries())).isEmpty();
    assertThat(bob.request(new Browse(Item.Type.GEM, 99, null)).offers()).isEmpty();
    assertThat(bob.request(new Ranks.GetRanks()).top()).isEmpty();
    bob.logout();
    server.advance(Duration.ofSeconds(1));
    assertThat(server.call(() -> Bags.BAGS.map("ann").entries())).isEmpty();
    assertThat(server.call(() -> Profile.PROFILES.map("ann").entries())).isEmpty();
  }

  private void giveAndSell(TestPlayer player, Item item, int price) {
    server.run(() -> Bags.add(player.name(), item));
    player.request(new Sell(item.id(), price));
  }
}
