package io.sgs.testkit.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.accounts.AccountBan;
import io.sgs.accounts.AccountRequests.DeleteAccount;
import io.sgs.accounts.AccountRequests.GetAccount;
import io.sgs.accounts.AccountRequests.LinkProvider;
import io.sgs.accounts.AccountRequests.SetDisplayName;
import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.testkit.TestPlayer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesAndBansTest extends ClubFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {"Bill", "bill", "BILL", "BiII", "Bi11", "\u0412ill", "\uff22ill", "Bi\u200bll"})
  void aNameThatLooksLikeAnothersIsTaken(String name) {
    server.login("ann").request(new SetDisplayName("Bill"));

    assertThat(server.login("bob").refusalOf(new SetDisplayName(name))).isEqualTo("taken");
    assertThat(server.call(() -> Accounts.get().findByDisplayName(name)).id()).isEqualTo("ann");
  }

  @Test
  void differentNamesAreFreeAndSoIsOneThatWasGivenUp() {
    TestPlayer ann = server.login("ann");
    TestPlayer bob = server.login("bob");
    ann.request(new SetDisplayName("bail"));
    bob.request(new SetDisplayName("ball"));
    assertThat(ann.request(new SetDisplayName("Bail")).displayName()).isEqualTo("Bail");

    ann.request(new SetDisplayName("Zoë 🐝"));
    assertThat(bob.request(new SetDisplayName("bail")).displayName()).isEqualTo("bail");
  }

  @Test
  void theRulesAndTheGameMayForbidAName() {
    TestPlayer ann = server.login("ann");
    for (String name : List.of("", "ann ", "a\nb", "\u200b", "\ud800", "n".repeat(33))) {
      assertThat(ann.refusalOf(new SetDisplayName(name))).isEqualTo("bad_name");
    }
    assertThat(ann.refusalOf(new SetDisplayName("darn it"))).isEqualTo("rude");
  }

  @Test
  void aBanEndsTheSessionAndLastsUntilItsEnd() {
    registered("ann").logout();
    TestPlayer ann = server.loginResumable("ann");
    Instant end = server.now().plus(Duration.ofDays(1));
    server.run(() -> Accounts.get().ban("ann", new AccountBan("Cheating", end)));

    String reason = "[banned] You are banned until 2030-01-02T00:00:00Z: Cheating";
    assertThat(ann.reason()).isEqualTo(reason);
    server.crash();
    server.advance(Duration.between(server.now(), end).minusSeconds(1));
    server.start();
    assertThat(server.login("ann@example.com", PASSWORD).reason()).isEqualTo(reason);
    assertThat(server.login("ann").reason()).isEqualTo(reason);
    server.advance(Duration.ofSeconds(1));
    assertThat(server.login("ann").request(new GetAccount()).ban()).isNull();
  }

  @Test
  void aPermanentBanLastsUntilItIsLifted() {
    server.login("ann");
    server.run(() -> Accounts.get().ban("ann", new AccountBan("Fraud", null)));
    assertThat(server.login("ann").reason()).isEqualTo("[banned] You are banned: Fraud");

    server.run(() -> Accounts.get().unban("ann"));
    assertThat(server.login("ann").isConnected()).isTrue();
  }

  @Test
  void deletingCallsTheGameAndLeavesNothing() {
    server.run(Club::journal);
    int objects = server.objectCount();
    TestPlayer ann = registered("ann");
    ann.request(new SetDisplayName("Annie"));
    ann.request(new LinkProvider(Club.tokenOf("user-1")));
    server.run(() -> Accounts.get().newResetCode("ann"));

    assertThat(ann.refusalOf(new DeleteAccount(null))).isEqualTo("wrong_password");
    assertThat(ann.refusalOf(new DeleteAccount(PASSWORD))).isEqualTo("disconnected");

    assertThat(ann.reason()).startsWith("[deleted]");
    assertThat(server.call(Club::journal).lines).containsExactly("deleted Annie");
    assertThat(server.objectCount()).isEqualTo(objects);
    assertThat(server.call(() -> AppContext.getDataManager().nextBoundName("sgs.accounts/")))
        .isEqualTo("sgs.accounts/old-names");
    assertThat(
            server.call(() -> AppContext.getDataManager().nextBoundName("sgs.accounts/old-names")))
        .isNull();
    assertThat(outcomeOf("ann@example.com", PASSWORD)).isEqualTo("[wrong_password]");
  }

  @Test
  void aGameThatRefusesKeepsTheAccount() {
    TestPlayer debtor = server.login("debtor");

    assertThat(debtor.refusalOf(new DeleteAccount(null))).isEqualTo("in_debt");
    assertThat(debtor.request(new GetAccount()).id()).isEqualTo("debtor");
    assertThat(server.call(Club::journal).lines).isEmpty();
  }
}
