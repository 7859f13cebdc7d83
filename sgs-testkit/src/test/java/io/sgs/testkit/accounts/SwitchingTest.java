package io.sgs.testkit.accounts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.accounts.AccountBan;
import io.sgs.accounts.AccountListener;
import io.sgs.accounts.Accounts;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.testkit.TestPlayer;
import io.sgs.testkit.TestServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * A world that has had the {@code password} and {@code jwt} authenticators gets {@code accounts}.
 */
class SwitchingTest {
  private static final String PASSWORD = ClubFixture.PASSWORD;

  @RegisterExtension final TestServer server = TestServer.of(Game.class);

  public static final class Game extends RecordGame implements AccountListener {
    @Override
    protected void declare(Api api) {
      api.answer(Club.WhoAmI.class, (session, who) -> session.getName());
    }

    @Override
    public void deleted(String player) {}

    @Override
    public boolean hadPlayer(String name) {
      return name.equals("veteran");
    }
  }

  @BeforeEach
  void playThenSwitch() {
    Club.settings().forEach(server::set);
    server.set("sgs.app.authenticators", "jwt,password").set("sgs.auth.password.register", "true");
    assertThat(idOf("ann", PASSWORD)).isEqualTo("ann");
    assertThat(idOf("whatever", Club.tokenOf("veteran"))).isEqualTo("veteran");
    server.stop();
    server.set("sgs.app.authenticators", "accounts").start();
  }

  @Test
  void oldPlayersHaveTheirNamesAsIds() {
    assertThat(idOf("ann", PASSWORD)).isEqualTo("ann");
    assertThat(idOf("whatever", Club.tokenOf("veteran"))).isEqualTo("veteran");
    assertThat(server.call(() -> Accounts.get().displayName("ann"))).isEqualTo("ann");
  }

  @Test
  void anOldPlayerCanBeBannedBeforeTheyReturn() {
    server.run(() -> Accounts.get().ban("ann", new AccountBan("Cheating", null)));
    assertThat(server.login("ann", PASSWORD).reason()).startsWith("[banned]");
  }

  @Test
  void aGuestCannotTakeAnOldPlayersCredential() {
    server.login("bob");
    assertThatThrownBy(() -> server.run(() -> Accounts.get().register("bob", "ann", PASSWORD)))
        .hasFieldOrPropertyWithValue("code", "taken");
    String token = Club.tokenOf("veteran");
    assertThatThrownBy(() -> server.run(() -> Accounts.get().linkProvider("bob", token)))
        .hasFieldOrPropertyWithValue("code", "taken");
  }

  @Test
  void anIdAsANameOrASubjectDoesNotLeadToItsAccount() {
    String guest = idOf("sgs/guest", ClubFixture.PHONE);

    assertThat(idOf(guest, PASSWORD)).isNotEqualTo(guest);
    assertThat(idOf("", Club.tokenOf(guest))).isNotEqualTo(guest);
    assertThat(idOf("", Club.tokenOf("ann"))).isNotEqualTo("ann");
  }

  @Test
  void aDeletedPlayersNameIsFreeButTheirIdIsNot() {
    server.run(() -> Accounts.get().delete("ann"));
    assertThat(idOf("ann", "another password")).isNotEqualTo("ann");
  }

  private String idOf(String name, String password) {
    TestPlayer player = server.login(name, password);
    String id = ClubFixture.idOf(player);
    player.logout();
    return id;
  }
}
