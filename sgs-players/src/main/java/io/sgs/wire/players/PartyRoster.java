package io.sgs.wire.players;

/** What accounts know of a stored party: its members' clients are shown their display names. */
public interface PartyRoster {
  /** A member's party is bound to this prefix followed by the member's id. */
  String MEMBERS = "sgs.matchmaking/member/";

  /** Brings the members' mirrors up to date. */
  void publish();
}
