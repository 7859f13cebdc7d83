package io.sgs.matchmaking;

/** Why a ticket is gone. */
public enum LeftQueueReason {
  /** The game has been given its players, for a new match or a running one. */
  MATCHED,
  /** One of its players, or the game, has withdrawn it. */
  CANCELLED,
  /** A member has come or gone or is no longer ready, or the leader has changed. */
  PARTY_CHANGED,
  /** It has waited for {@link MatchQueue#giveUpAfter}. */
  TIMED_OUT
}
