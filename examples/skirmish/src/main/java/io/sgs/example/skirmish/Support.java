package io.sgs.example.skirmish;

import io.sgs.accounts.Accounts;
import io.sgs.records.Api;
import io.sgs.records.Feature;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;

/** The back office's requests. They name a player by id, which the console shows. */
enum Support implements Feature {
  INSTANCE;

  /** Gives gold, or takes it back if the amount is negative. The answer is the new balance. */
  record GrantGold(String player, int gold) implements Request<Long> {}

  /** Ends the time of a player's match now. The score stands, and is paid as usual. */
  record EndMatch(String player) implements Request<Void> {}

  @Override
  public void declare(Api api) {
    api.backOffice().answer(GrantGold.class, Support::grantGold);
    api.backOffice().handle(EndMatch.class, Support::endMatch);
  }

  private static long grantGold(GrantGold grant) {
    if (Accounts.get().find(grant.player()) == null) {
      throw new Refusal("no_player", "No player has that id. Look it up in the console.");
    }
    return Profile.addGold(grant.player(), grant.gold());
  }

  private static void endMatch(EndMatch end) {
    RoomHandle room = Rooms.roomOf(end.player());
    if (room == null || !room.isOpen()) {
      throw new Refusal("no_match", "That player is in no match.");
    }
    new Matches.LastCall(room.id()).run();
    room.send(new Arena.TimeUp());
  }
}
