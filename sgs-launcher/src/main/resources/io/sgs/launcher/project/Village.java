package {{package}};

import io.sgs.app.ClientSession;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;

/** The game's entry point. Each request, login and logout is one transaction. */
public class Village extends RecordGame {
  /** After changing this or its records, run "sgs types" to tell the page. */
  @Override
  protected void declare(Api api) {
    api.mirror(Zones.ZONES);
    api.handle(Zones.Walk.class, Zones::walk);

    api.mirror(Bags.BAGS);
    api.answer(Bags.Gather.class, Bags::gather);

    api.mirror(Trades.OFFERS);
    api.handle(Trades.Offer.class, Trades::offer);
    api.handle(Trades.Accept.class, Trades::accept);
    api.handle(Trades.Decline.class, Trades::decline);
    api.event(Trades.Traded.class);

    api.handle(Chat.Say.class, Chat::say);
    api.event(Chat.Said.class);
  }

  @Override
  protected void joined(ClientSession session) {
    Zones.arrive(session);
    Bags.BAGS.map(session.getName()).subscribe(session);
    Trades.OFFERS.map(session.getName()).subscribe(session);
    Chat.channel().join(session);
  }

  @Override
  protected void left(String player) {
    Zones.depart(player);
    Trades.OFFERS.map(player).delete();
  }
}
