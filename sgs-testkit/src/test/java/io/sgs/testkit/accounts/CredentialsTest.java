package io.sgs.testkit.accounts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sgs.accounts.Account;
import io.sgs.accounts.AccountRequests.ChangePassword;
import io.sgs.accounts.AccountRequests.DeleteAccount;
import io.sgs.accounts.AccountRequests.GetAccount;
import io.sgs.accounts.AccountRequests.LinkDevice;
import io.sgs.accounts.AccountRequests.LinkProvider;
import io.sgs.accounts.AccountRequests.Register;
import io.sgs.accounts.AccountRequests.ResetPassword;
import io.sgs.accounts.AccountRequests.Unlink;
import io.sgs.accounts.AccountRequests.UnlinkDevice;
import io.sgs.accounts.Accounts;
import io.sgs.accounts.CredentialKind;
import io.sgs.testkit.TestPlayer;
import java.time.Duration;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialsTest extends ClubFixture {
  @Test
  void aGuestStaysOnePlayerThroughEveryCredentialAndACrash() {
    TestPlayer guest = guest(PHONE);
    Account fresh = guest.request(new GetAccount());
    assertThat(fresh.guest()).isTrue();
    assertThat(idOf(guest(LAPTOP))).isNotEqualTo(fresh.id());

    assertThat(guest.request(new Register("ann", PASSWORD)).guest()).isFalse();
    guest.request(new LinkProvider(Club.tokenOf("user-1")));
    server.crash();
    server.start();

    assertThat(outcomeOf("sgs/guest", PHONE)).isEqualTo(fresh.id());
    assertThat(outcomeOf("sgs/device", PHONE)).isEqualTo(fresh.id());
    assertThat(outcomeOf("ann", PASSWORD)).isEqualTo(fresh.id());
    assertThat(outcomeOf("", Club.tokenOf("user-1"))).isEqualTo(fresh.id());
  }

  @Test
  void aWrongLoginCreatesNothing() {
    registered("ann").logout();
    int objects = server.objectCount();

    assertThat(outcomeOf("amn@example.com", PASSWORD)).isEqualTo("[wrong_password]");
    assertThat(outcomeOf("ann@example.com", "correct house")).isEqualTo("[wrong_password]");
    assertThat(outcomeOf("sgs/device", PHONE)).isEqualTo("[unknown_device]");
    assertThat(outcomeOf("sgs/guest", "short")).isEqualTo("[bad_secret]");
    assertThat(outcomeOf("", Club.tokenOf("user-1") + "x")).isEqualTo("[bad_token]");
    assertThat(server.objectCount()).isEqualTo(objects);
  }

  @Test
  void anotherPlayersCredentialIsTaken() {
    TestPlayer ann = registered("ann");
    ann.request(new LinkProvider(Club.tokenOf("user-1")));
    ann.request(new LinkDevice(PHONE));
    TestPlayer bob = server.login("bob");

    assertThat(bob.refusalOf(new Register("ann@example.com", PASSWORD))).isEqualTo("taken");
    assertThat(bob.refusalOf(new Register("a\u200bnn@example.com", PASSWORD))).isEqualTo("taken");
    assertThat(bob.refusalOf(new LinkProvider(Club.tokenOf("user-1")))).isEqualTo("taken");
    assertThat(bob.refusalOf(new LinkDevice(PHONE))).isEqualTo("taken");
    assertThat(bob.request(new GetAccount()).credentials()).hasSize(1);
  }

  @Test
  void whatCannotBeLinkedIsRefusedByItsCode() {
    TestPlayer bob = server.login("bob");

    assertThat(bob.refusalOf(new Register(" bob", PASSWORD))).isEqualTo("bad_name");
    assertThat(bob.refusalOf(new Register("sgs/guest", PASSWORD))).isEqualTo("bad_name");
    assertThat(bob.refusalOf(new Register("bob", "short"))).isEqualTo("bad_password");
    assertThat(bob.refusalOf(new LinkProvider("nonsense"))).isEqualTo("bad_token");
    assertThat(bob.refusalOf(new LinkDevice("short"))).isEqualTo("bad_secret");
    assertThat(registered("ann").refusalOf(new Register("other", PASSWORD)))
        .isEqualTo("already_registered");
  }

  @Test
  void aNewPasswordNeedsTheOldOneAndLogsOutOtherDevices() {
    TestPlayer ann = registered("ann");
    ann.request(new LinkDevice(PHONE));
    ann.request(new LinkDevice(LAPTOP));

    assertThat(ann.refusalOf(new ChangePassword("guess", "battery staple", PHONE)))
        .isEqualTo("wrong_password");
    ann.request(new ChangePassword(PASSWORD, "battery staple", PHONE));

    assertThat(outcomeOf("ann@example.com", PASSWORD)).isEqualTo("[wrong_password]");
    assertThat(outcomeOf("ann@example.com", "battery staple")).isEqualTo("ann");
    assertThat(outcomeOf("sgs/device", PHONE)).isEqualTo("ann");
    assertThat(outcomeOf("sgs/device", LAPTOP)).isEqualTo("[unknown_device]");
  }

  @Test
  void guessesFromInsideASessionAreLimitedToo() {
    TestPlayer ann = registered("ann");
    for (int i = 0; i < 5; i++) {
      assertThat(ann.refusalOf(new DeleteAccount("guess " + i))).isEqualTo("wrong_password");
    }
    assertThat(ann.refusalOf(new DeleteAccount(PASSWORD))).isEqualTo("too_many");
  }

  @Test
  void unlinkingFreesANameButNeverTheLastWayIn() {
    TestPlayer ann = guest(PHONE);
    assertThat(ann.refusalOf(new UnlinkDevice(PHONE))).isEqualTo("last_credential");
    ann.request(new Register("ann", PASSWORD));

    assertThat(ann.refusalOf(new Unlink(CredentialKind.PASSWORD, "ann", null)))
        .isEqualTo("wrong_password");
    assertThat(ann.request(new Unlink(CredentialKind.PASSWORD, "ann", PASSWORD)).guest()).isTrue();

    assertThat(outcomeOf("ann", PASSWORD)).isEqualTo("[wrong_password]");
    server.login("bob").request(new Register("ann", "battery staple"));
    assertThat(outcomeOf("ann", "battery staple")).isEqualTo("bob");
  }

  @Test
  void anUnlinkedProviderLeadsToANewPlayer() {
    TestPlayer first = server.login("", Club.tokenOf("user-1"));
    String id = idOf(first);
    assertThat(id).doesNotContain("user");
    first.request(new LinkDevice(PHONE));
    first.request(new Unlink(CredentialKind.PROVIDER, "user-1", null));

    assertThat(outcomeOf("", Club.tokenOf("user-1"))).matches("\\w{16}").isNotEqualTo(id);
    assertThat(outcomeOf("sgs/device", PHONE)).isEqualTo(id);
  }

  @Test
  void theDeviceThatHasBeenUnusedLongestGivesWay() {
    TestPlayer ann = guest(PHONE);
    ann.request(new LinkDevice(LAPTOP));
    server.advance(Duration.ofSeconds(1));
    ann = guest(PHONE);
    for (int i = 0; i < 19; i++) {
      ann.request(new LinkDevice(LAPTOP + i));
    }

    assertThat(ann.request(new GetAccount()).credentials()).hasSize(20);
    assertThat(outcomeOf("sgs/device", LAPTOP)).isEqualTo("[unknown_device]");
    assertThat(outcomeOf("sgs/device", PHONE)).doesNotContain("[");
  }

  @Test
  void aResetCodeWorksOnceAndThrowsOutWhoeverIsIn() {
    TestPlayer thief = registered("ann");
    thief.request(new LinkDevice(LAPTOP));
    String older = server.call(() -> Accounts.get().newResetCode("ann"));
    String code = server.call(() -> Accounts.get().newResetCode("ann"));
    TestPlayer owner = guest(PHONE);

    assertThat(owner.refusalOf(new ResetPassword(older, "battery staple"))).isEqualTo("bad_code");
    assertThat(owner.refusalOf(new ResetPassword(code, "short"))).isEqualTo("bad_password");
    owner.request(new ResetPassword(" " + code.toLowerCase(Locale.ROOT), "battery staple"));

    assertThat(thief.reason()).startsWith("[password_reset]");
    assertThat(outcomeOf("sgs/device", LAPTOP)).isEqualTo("[unknown_device]");
    assertThat(outcomeOf("ann@example.com", "battery staple")).isEqualTo("ann");
    assertThat(owner.refusalOf(new ResetPassword(code, "once more!"))).isEqualTo("bad_code");
  }

  @ParameterizedTest
  @CsvSource({"899, true", "900, false"})
  void aResetCodeLastsFifteenMinutes(int seconds, boolean works) {
    registered("ann").logout();
    String code = server.call(() -> Accounts.get().newResetCode("ann"));
    server.advance(Duration.ofSeconds(seconds));

    Throwable refusal =
        catchThrowable(
            () -> server.run(() -> Accounts.get().resetPassword(code, "battery staple")));
    assertThat(refusal == null).isEqualTo(works);
  }

  @Test
  void aPasswordThatDiffersInEachAttemptFailsAndDoesNotLoop() {
    TestPlayer ann = server.login("ann");
    assertThatThrownBy(() -> ann.request(new Club.RegisterAtRandom()))
        .rootCause()
        .hasMessageContaining("each of its attempts must give the same");
  }

  @Test
  void aServerMayTakeNoGuests() {
    server.set("sgs.auth.guests.per.address", "0");
    assertThat(outcomeOf("sgs/guest", PHONE)).isEqualTo("[no_guests]");
  }

  @ParameterizedTest
  @CsvSource({
    "'accounts,jwt', Give accounts alone",
    "password, Set sgs.app.authenticators=accounts"
  })
  void theWrongAuthenticatorsFailTheBoot(String authenticators, String advice) {
    server.set("sgs.app.authenticators", authenticators);
    assertThatThrownBy(server::start).hasMessageContaining(advice);
  }
}
