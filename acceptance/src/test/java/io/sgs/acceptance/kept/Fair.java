package io.sgs.acceptance.kept;

import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.matchmaking.Parties;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;

/** The part of the museum's game that uses what 0.2.0 added. */
final class Fair extends RecordGame {
  /** With this setting the fair boots with the server. The writer boots it later, by hand. */
  static final String OPEN_SETTING = "museum.fair";

  static final int VERSION = 3;

  /** The long interval keeps a room's messages in the store, until that room commits a task. */
  static final String SETTINGS =
      """
      sgs.app.authenticators=accounts
      sgs.auth.jwt.issuer=%s
      sgs.auth.jwt.audience=fair
      sgs.auth.jwt.secret=%s
      sgs.rooms.checkpoint.interval=1 h
      sgs.web.port=0
      sgs.web.token=%s
      """
          .formatted(Members.ISSUER, Members.ISSUERS_SECRET, BackEnd.TOKEN);

  record Play(String pool) implements Request<Void> {}

  static boolean admits(String player) {
    return player.startsWith("fair/");
  }

  @Override
  protected void declare(Api api) {
    api.version(VERSION, VERSION);
    api.include(Accounts.REQUESTS);
    api.include(Parties.requests(2));
    api.include(Tournament.QUEUE);
    api.include(Scores.DARTS);
    api.include(Scores.LAPS);
    api.include(Prizes.PRIZES);
    api.include(Prizes.SIGNS);
    api.handle(
        Play.class,
        (session, play) ->
            Tournament.QUEUE.enqueue(session.getName(), new Tournament.Skill(play.pool, 1)));
  }

  @Override
  protected void joined(ClientSession session) {
    if (session.getName().equals(Members.GUS)) {
      // Only a service can get at the identity that the authenticator made, and store it whole.
      AppContext.getDataManager()
          .setBinding("identity", new ManagedSerializable<>(Curator.owner()));
    }
  }

  @Override
  protected void dropped(ClientSession session) {
    Curator.dropped.release();
  }
}
