package io.sgs.testkit.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.accounts.Accounts;
import io.sgs.matchmaking.LeftQueueReason;
import io.sgs.matchmaking.MatchQueue;
import io.sgs.matchmaking.Parties;
import io.sgs.matchmaking.PartyMember;
import io.sgs.matchmaking.PartyRequests.CreateParty;
import io.sgs.matchmaking.PartyRequests.JoinParty;
import io.sgs.matchmaking.PartyRequests.KickMember;
import io.sgs.matchmaking.PartyRequests.LeaveParty;
import io.sgs.matchmaking.PartyRequests.SetLeader;
import io.sgs.matchmaking.PartyRequests.SetReady;
import io.sgs.testkit.TestPlayer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartiesTest extends HallFixture {
  @Test
  void membersSeeTheRosterAndTheLeadPassesOn() {
    TestPlayer ann = server.login("ann");
    TestPlayer bob = server.login("bob");
    String code = ann.request(new CreateParty());
    bob.request(
        new JoinParty(code.substring(0, 4).toLowerCase(Locale.ROOT) + "-" + code.substring(4)));

    assertThat(bob.mirror(Parties.ROSTER).maps()).containsExactly(code);
    assertThat(ann.mirror(Parties.ROSTER).entries())
        .isEqualTo(
            Map.of(
                "ann",
                new PartyMember("ann", true, true),
                "bob",
                new PartyMember("bob", false, false)));
    ann.logout();
    assertThat(bob.mirror(Parties.ROSTER).entries())
        .isEqualTo(Map.of("bob", new PartyMember("bob", true, true)));

    bob.request(new LeaveParty());
    assertThat(bob.mirror(Parties.ROSTER).maps()).isEmpty();
    assertThat(bob.refusalOf(new JoinParty(code))).isEqualTo("no_party");
  }

  @Test
  void theRosterHasDisplayNames() {
    server.set("sgs.app.authenticators", "accounts");
    TestPlayer ann = server.login("ann");
    ann.request(new CreateParty());
    server.run(() -> Accounts.get().setDisplayName("ann", "Annie"));

    assertThat(ann.mirror(Parties.ROSTER).get("ann").name()).isEqualTo("Annie");
  }

  @Test
  void onlyTheLeaderOfAReadyPartyThatFitsMayQueue() {
    List<TestPlayer> party = party("ann", "bob");
    TestPlayer ann = party.get(0);
    TestPlayer bob = party.get(1);

    assertThat(bob.refusalOf(new Hall.Play("pairs", 0))).isEqualTo("not_leader");
    assertThat(bob.refusalOf(new KickMember("ann"))).isEqualTo("not_leader");
    assertThat(bob.refusalOf(new SetLeader("bob"))).isEqualTo("not_leader");
    assertThat(ann.refusalOf(new KickMember("stranger"))).isEqualTo("not_member");
    assertThat(ann.refusalOf(new Hall.Play("duels", 0))).isEqualTo("party_too_large");
    bob.request(new SetReady(false));
    assertThat(ann.refusalOf(new Hall.Play("pairs", 0))).isEqualTo("not_ready");
  }

  @ParameterizedTest
  @ValueSource(strings = {"joins", "leaves", "logs out", "is kicked", "is not ready", "leads"})
  void aChangeToThePartyCancelsItsTicket(String change) {
    List<TestPlayer> party = party("ann", "bob");
    TestPlayer ann = party.get(0);
    TestPlayer bob = party.get(1);
    ann.request(new Hall.Play("trios", 0));
    switch (change) {
      case "joins" -> server.login("cat").request(new JoinParty(codeOf("ann")));
      case "leaves" -> bob.request(new LeaveParty());
      case "logs out" -> bob.logout();
      case "is kicked" -> ann.request(new KickMember("bob"));
      case "is not ready" -> bob.request(new SetReady(false));
      default -> ann.request(new SetLeader("bob"));
    }

    assertThat(reasonsOf(ann)).containsExactly(LeftQueueReason.PARTY_CHANGED);
    assertThat(server.call(() -> MatchQueue.queueOf("bob"))).isNull();
  }

  @Test
  void aPrivateMatchHasThePartyAlone() {
    waiting("stranger", "pairs", 0);
    List<TestPlayer> party = party("a", "b", "c", "d");
    assertThat(server.login("e").refusalOf(new JoinParty(codeOf("a")))).isEqualTo("party_full");
    party.get(3).request(new LeaveParty());
    party.get(0).request(new Hall.StartPrivate());

    Hall.Played match = server.call(Hall::journal).matches.get(0);
    assertThat(match.teams().stream().flatMap(List::stream))
        .containsExactlyInAnyOrder("a", "b", "c");
    assertThat(match.emptySeats()).containsExactlyInAnyOrder(0, 1);
    assertThat(party.get(0).refusalOf(new Hall.StartPrivate())).isEqualTo("not_ready");
  }

  private String codeOf(String player) {
    return server.call(() -> Parties.partyOf(player)).code();
  }
}
