package {{package}};

import io.sgs.app.ClientSession;
import io.sgs.records.Events;
import io.sgs.records.MapKind;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.rooms.Rooms;
import java.io.Serializable;

/** One item for another. Each step is a transaction, so no race or crash can copy or lose one. */
final class Trades {
  /** An offer holds the item that it gives, so that nobody can promise the same one twice. */
  record Offer(String from, String to, Bags.Item gives, Bags.Item wants) implements Serializable {}

  /** A map for each player, from another player's name to the offer between the two. */
  static final MapKind<Offer> OFFERS = MapKind.of("offers", Offer.class);

  record Propose(String to, Bags.Item gives, Bags.Item wants) implements Request<Void> {}

  /** Repeats the terms, so that the other player cannot change them at the last moment. */
  record Accept(Offer offer) implements Request<Void> {}

  /** Declines the other player's offer, or withdraws one's own. */
  record Cancel(String with) implements Request<Void> {}

  enum Outcome {
    ACCEPTED,
    DECLINED,
    WITHDRAWN
  }

  record Closed(Offer offer, Outcome outcome) {}

  static void propose(ClientSession session, Propose propose) {
    var offer = new Offer(session.getName(), propose.to(), propose.gives(), propose.wants());
    if (offer.to().equals(offer.from()) || Rooms.roomOf(offer.to()) == null) {
      throw new Refusal("not_here", "Choose another player in the meadow.");
    }
    Bags.take(offer.from(), offer.gives());
    if (OFFERS.map(offer.from()).put(offer.to(), offer) != null) {
      // A refusal undoes all that the request did, so the item is back in its bag.
      throw new Refusal("busy", "There is an offer between you two already.");
    }
    OFFERS.map(offer.to()).put(offer.from(), offer);
  }

  static void accept(ClientSession session, Accept accept) {
    Offer offer = accept.offer();
    if (!offer.equals(OFFERS.map(session.getName()).get(offer.from()))) {
      throw new Refusal("no_offer", "That offer no longer stands.");
    }
    Bags.take(offer.to(), offer.wants());
    Bags.add(offer.from(), offer.wants());
    close(offer, Outcome.ACCEPTED);
  }

  static void cancel(ClientSession session, Cancel cancel) {
    Offer offer = OFFERS.map(session.getName()).get(cancel.with());
    if (offer == null) {
      throw new Refusal("no_offer", "That offer no longer stands.");
    }
    cancel(session.getName(), offer);
  }

  static void cancelAll(String player) {
    OFFERS.map(player).entries().values().forEach(offer -> cancel(player, offer));
    OFFERS.map(player).delete();
  }

  private static void cancel(String player, Offer offer) {
    close(offer, player.equals(offer.from()) ? Outcome.WITHDRAWN : Outcome.DECLINED);
  }

  private static void close(Offer offer, Outcome outcome) {
    Bags.add(outcome == Outcome.ACCEPTED ? offer.to() : offer.from(), offer.gives());
    OFFERS.map(offer.from()).remove(offer.to());
    OFFERS.map(offer.to()).remove(offer.from());
    Events.send(offer.from(), new Closed(offer, outcome));
    Events.send(offer.to(), new Closed(offer, outcome));
  }
}
