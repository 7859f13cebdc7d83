package io.sgs.wire.players;

import io.sgs.app.AppContext;
import org.jspecify.annotations.Nullable;

/** What accounts know of a stored party: its members' clients are shown their display names. */
public interface PartyRoster {
  /** A member's party is bound to this prefix followed by the member's id. */
  String MEMBERS = "sgs.matchmaking/member/";

  /** Returns null if the player is in no party. */
  static @Nullable PartyRoster of(String player) {
    return AppContext.getDataManager().findBinding(MEMBERS + player, PartyRoster.class);
  }

  /** Brings the members' mirrors up to date. */
  void publish();
}
