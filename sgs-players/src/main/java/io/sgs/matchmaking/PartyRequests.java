package io.sgs.matchmaking;

import io.sgs.records.Request;

/** What {@link Parties#requests} lets a player ask. */
public final class PartyRequests {
  private PartyRequests() {}

  /** Calls {@link Parties#create}, and answers with the code. */
  public record CreateParty() implements Request<String> {}

  /** Calls {@link Parties#join}. */
  public record JoinParty(String code) implements Request<Void> {}

  /** Calls {@link Parties#leave}. */
  public record LeaveParty() implements Request<Void> {}

  /** Calls {@link Parties#setReady}. */
  public record SetReady(boolean ready) implements Request<Void> {}

  /** Lets the leader remove a member. The member could join again by the code. */
  public record KickMember(String player) implements Request<Void> {}

  /** Lets the leader call {@link Parties#setLeader}. */
  public record SetLeader(String player) implements Request<Void> {}
}
