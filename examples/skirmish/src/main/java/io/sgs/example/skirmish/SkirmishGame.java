package io.sgs.example.skirmish;

import io.sgs.accounts.AccountListener;
import io.sgs.accounts.Accounts;
import io.sgs.app.ClientSession;
import io.sgs.matchmaking.Parties;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import java.util.Properties;

/** The game's entry point. Each request, login and logout is one transaction. */
public class SkirmishGame extends RecordGame implements AccountListener {
  /** The version of the API. A page that states none is turned away. */
  public static final int VERSION = 1;

  private static final long serialVersionUID = 1;

  /** After changing this, its records or the room's fields, run "sgs types" to tell the page. */
  @Override
  protected void declare(Api api) {
    api.version(VERSION, 1);
    api.include(Accounts.REQUESTS);
    api.mirror(Profile.PROFILES);

    api.include(Parties.requests(Arena.PLAYERS));
    api.include(Doubles.QUEUE);
    api.handle(Doubles.Play.class, Doubles::play);
    api.handle(Doubles.PlayPrivate.class, Doubles::playPrivate);

    api.include(Lineup.LINEUPS);
    api.handle(Matches.Watch.class, Matches::watch);
    api.handle(Matches.LeaveMatch.class, (session, leave) -> Matches.leave(session.getName()));
    api.event(MatchListener.MatchOver.class);

    api.mirror(Bags.BAGS);
    api.handle(Bags.Drop.class, Bags::drop);

    api.include(Ranks.WEEKLY);
    api.answer(Ranks.GetRanks.class, Ranks::get);

    api.include(Market.INSTANCE);
    api.include(Support.INSTANCE);
  }

  /** Reading each setting makes a bad one fail the boot, and not the first match. */
  @Override
  protected void booted(Properties settings) {
    for (Setting setting : Setting.values()) {
      setting.value();
    }
  }

  @Override
  protected void joined(ClientSession session) {
    String player = session.getName();
    Bags.BAGS.map(player).subscribe(session);
    Profile.PROFILES.map(player).put(Profile.KEY, Profile.of(player));
    Profile.PROFILES.map(player).subscribe(session);
  }

  @Override
  protected void left(String player) {
    Matches.leave(player);
  }

  @Override
  public void deleted(String player) {
    Bags.BAGS.map(player).delete();
    Profile.PROFILES.map(player).delete();
    Market.removeListingsOf(player);
    Ranks.WEEKLY.remove(player);
  }
}
