package {{package}};

import io.sgs.app.ClientSession;
import io.sgs.records.Events;
import io.sgs.records.MapKind;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import java.io.Serializable;

/** One item for another. A trade is a transaction, so no race or crash can copy or lose either. */
final class Trades {
  record Deal(Bags.Item gives, Bags.Item wants) implements Serializable {}

  /** A map for each player, from the name of whoever made them an offer to its terms. */
  static final MapKind<Deal> OFFERS = MapKind.of("offers", Deal.class);

  record Offer(String to, Deal deal) implements Request<Void> {}

  /** It repeats the terms, which could otherwise be changed at the last moment. */
  record Accept(String from, Deal deal) implements Request<Void> {}

  record Decline(String from) implements Request<Void> {}

  record Traded(String with, Bags.Item got) {}

  static void offer(ClientSession session, Offer offer) {
    if (offer.to().equals(session.getName())
        || Zones.ZONES.map(Zones.zoneOf(session)).get(offer.to()) == null) {
      throw new Refusal("not_here", "Choose another player in your zone.");
    }
    OFFERS.map(offer.to()).put(session.getName(), offer.deal());
  }

  static void accept(ClientSession session, Accept accept) {
    String buyer = session.getName();
    Deal deal = accept.deal();
    if (!deal.equals(OFFERS.map(buyer).remove(accept.from()))) {
      throw new Refusal("no_offer", "That offer no longer stands.");
    }
    Bags.move(deal.gives(), accept.from(), buyer);
    Bags.move(deal.wants(), buyer, accept.from()); // A refusal here undoes the lines above too.
    Events.send(session, new Traded(accept.from(), deal.gives()));
    Events.send(accept.from(), new Traded(buyer, deal.wants()));
  }

  static void decline(ClientSession session, Decline decline) {
    OFFERS.map(session.getName()).remove(decline.from());
  }
}
