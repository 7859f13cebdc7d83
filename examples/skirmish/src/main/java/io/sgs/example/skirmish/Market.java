package io.sgs.example.skirmish;

import io.sgs.accounts.Accounts;
import io.sgs.records.Api;
import io.sgs.records.Feature;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.tables.Page;
import io.sgs.tables.Table;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sells items for gold. A listing holds its item, and each request moves the item and the gold in
 * one transaction, so an item is never both listed and in a bag.
 */
enum Market implements Feature {
  INSTANCE;

  static final int MOST_LISTINGS = 10;
  static final int HIGHEST_PRICE = 9999;
  static final int PAGE_SIZE = 10;

  static final Table<Listing> LISTINGS =
      Table.of("listings", Listing.class, "item").index("kind", "price").index("seller");

  record Listing(String item, Item.Type kind, int price, String seller) implements Serializable {}

  /** A listing as players see it, with its seller's display name. */
  record Offer(String item, Item.Type kind, int price, String seller) {}

  record Offers(List<Offer> offers, @Nullable String next) {}

  record Sell(String item, int price) implements Request<Void> {}

  /** Asks for a page of one kind of item, cheapest first. */
  record Browse(Item.Type kind, int maxPrice, @Nullable String cursor) implements Request<Offers> {}

  record MyListings() implements Request<Offers> {}

  /** The price is the one that the buyer saw, since the seller may have listed the item again. */
  record Buy(String item, int price) implements Request<Void> {}

  record Withdraw(String item) implements Request<Void> {}

  @Override
  public void declare(Api api) {
    api.include(LISTINGS);
    api.handle(Sell.class, (session, sell) -> sell(session.getName(), sell));
    api.handle(Buy.class, (session, buy) -> buy(session.getName(), buy));
    api.handle(Withdraw.class, (session, withdraw) -> withdraw(session.getName(), withdraw));
    api.answer(Browse.class, (session, browse) -> offers(browse(browse)));
    api.answer(MyListings.class, (session, mine) -> offers(listingsOf(session.getName())));
  }

  private static void sell(String seller, Sell sell) {
    if (sell.price() < 1 || sell.price() > HIGHEST_PRICE) {
      throw new Refusal("bad_price", "Ask for 1 to %d gold.".formatted(HIGHEST_PRICE));
    } else if (listingsOf(seller).rows().size() == MOST_LISTINGS) {
      throw new Refusal("too_many", "You have %d listings. Withdraw one.".formatted(MOST_LISTINGS));
    }
    Item item = Bags.take(seller, sell.item());
    LISTINGS.put(new Listing(item.id(), item.kind(), sell.price(), seller));
  }

  // A refusal rolls the transaction back, so these two may remove a listing before checking it.

  private static void buy(String buyer, Buy buy) {
    Listing listing = LISTINGS.remove(buy.item());
    if (listing == null || listing.price() != buy.price()) {
      throw new Refusal("gone", "That offer has gone.");
    }
    Profile.addGold(buyer, -listing.price());
    Profile.addGold(listing.seller(), listing.price());
    Bags.add(buyer, new Item(listing.item(), listing.kind()));
  }

  private static void withdraw(String seller, Withdraw withdraw) {
    Listing listing = LISTINGS.remove(withdraw.item());
    if (listing == null || !listing.seller().equals(seller)) {
      throw new Refusal("gone", "You have no such listing. It may have been sold.");
    }
    Bags.add(seller, new Item(listing.item(), listing.kind()));
  }

  static void removeListingsOf(String seller) {
    listingsOf(seller).rows().forEach(listing -> LISTINGS.remove(listing.item()));
  }

  private static Page<Listing> browse(Browse browse) {
    return LISTINGS
        .by("kind", "price")
        .equalTo(browse.kind())
        .atMost(browse.maxPrice())
        .page(browse.cursor(), PAGE_SIZE);
  }

  private static Page<Listing> listingsOf(String seller) {
    return LISTINGS.by("seller").equalTo(seller).page(null, MOST_LISTINGS);
  }

  private static Offers offers(Page<Listing> page) {
    return new Offers(page.rows().stream().map(Market::offer).toList(), page.next());
  }

  private static Offer offer(Listing listing) {
    String seller = Accounts.get().displayName(listing.seller());
    return new Offer(listing.item(), listing.kind(), listing.price(), seller);
  }
}
