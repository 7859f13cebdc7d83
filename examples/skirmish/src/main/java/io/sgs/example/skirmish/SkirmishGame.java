package io.sgs.example.skirmish;

import io.sgs.app.ClientSession;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import java.util.Properties;

/** The game's entry point. Each request, login and logout is one transaction. */
public class SkirmishGame extends RecordGame {
  private static final long serialVersionUID = 1;

  /** After changing this, its records or the room's fields, run "sgs types" to tell the page. */
  @Override
  protected void declare(Api api) {
    api.handle(Lobby.Play.class, (session, play) -> Lobby.forUpdate().seat(session.getName()));
    api.handle(
        Lobby.Watch.class,
        (session, watch) -> Lobby.forUpdate().watch(session.getName(), watch.player()));
    api.event(MatchListener.MatchOver.class);

    api.mirror(Bags.BAGS);
    api.handle(Bags.Drop.class, Bags::drop);
  }

  @Override
  public void initialize(Properties settings) {
    Lobby.create();
  }

  @Override
  protected void booted(Properties settings) {
    Lobby.forUpdate()
        .setMatchSeconds(Integer.parseInt(settings.getProperty("matchSeconds", "180")));
  }

  @Override
  protected void joined(ClientSession session) {
    Bags.BAGS.map(session.getName()).subscribe(session);
  }

  @Override
  protected void left(String player) {
    Lobby.forUpdate().leave(player);
  }
}
