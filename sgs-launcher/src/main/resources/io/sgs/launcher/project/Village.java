package {{package}};

import io.sgs.app.ClientSession;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;

/** The game's entry point. Each request, login and logout is one transaction. */
public class Village extends RecordGame {
  /** "sgs dev" describes these records to the page's editor, in web/api.d.ts. */
  @Override
  protected void declare(Api api) {
    api.mirror(Bags.BAGS);

    api.mirror(Trades.OFFERS);
    api.handle(Trades.Propose.class, Trades::propose);
    api.handle(Trades.Accept.class, Trades::accept);
    api.handle(Trades.Cancel.class, Trades::cancel);
    api.event(Trades.Closed.class);

    api.handle(Chat.Say.class, Chat::say);
    api.event(Chat.Said.class);
  }

  @Override
  protected void joined(ClientSession session) {
    meadow().seat(session.getName());
    Bags.BAGS.map(session.getName()).subscribe(session);
    Trades.OFFERS.map(session.getName()).subscribe(session);
    Chat.channel().join(session);
  }

  @Override
  protected void left(String player) {
    Rooms.unseat(player);
    Trades.cancelAll(player);
  }

  /** Everyone shares one room, which the first login opens. */
  static RoomHandle meadow() {
    return Rooms.named("meadow", Meadow::new);
  }
}
