package io.sgs.matchmaking;

import io.sgs.app.ClientSession;
import io.sgs.matchmaking.PartyRequests.CreateParty;
import io.sgs.matchmaking.PartyRequests.JoinParty;
import io.sgs.matchmaking.PartyRequests.KickMember;
import io.sgs.matchmaking.PartyRequests.LeaveParty;
import io.sgs.matchmaking.PartyRequests.SetLeader;
import io.sgs.matchmaking.PartyRequests.SetReady;
import io.sgs.records.Api;
import io.sgs.records.Feature;
import io.sgs.records.Refusal;

/** Answers the {@link PartyRequests}, and ends a membership with its session. */
record PartyHandlers(int maxSize) implements Feature {
  @Override
  public void declare(Api api) {
    api.answer(CreateParty.class, (session, create) -> Parties.create(session.getName(), maxSize));
    api.handle(JoinParty.class, (session, join) -> Parties.join(session.getName(), join.code()));
    api.handle(LeaveParty.class, (session, leave) -> Parties.leave(session.getName()));
    api.handle(SetReady.class, (session, set) -> Parties.setReady(session.getName(), set.ready()));
    api.handle(KickMember.class, (session, kick) -> Parties.leave(ledBy(session, kick.player())));
    api.handle(SetLeader.class, (session, set) -> Parties.setLeader(ledBy(session, set.player())));
    api.mirror(Parties.ROSTER);
  }

  /** The game may have put the player in a party while they were away. */
  @Override
  public void joined(ClientSession session) {
    Party party = Parties.partyOf(session.getName());
    if (party != null) {
      Parties.ROSTER.map(party.code()).subscribe(session);
    }
  }

  @Override
  public void left(String player) {
    Parties.leave(player);
  }

  private static String ledBy(ClientSession session, String member) {
    StoredParty party = StoredParty.required(session.getName());
    party.checkLeader(session.getName());
    if (!party.members().contains(member)) {
      throw new Refusal("not_member", "That player is not in your party.");
    }
    return member;
  }
}
