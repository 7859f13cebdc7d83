package io.sgs.engine.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sgs.app.AppContext;
import io.sgs.app.Delivery;
import io.sgs.auth.PasswordAccounts;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Transaction;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LookAlikeNamesTest {
  private static final String PASSWORD = "correct horse";
  private static final String ACCEPTED = "accepted";
  private static final String LOOK_ALIKE = "refused: " + AccountRules.LOOK_ALIKE;

  private final TestWorld world =
      TestWorld.manual(
          "sgs.app.authenticators=password",
          "sgs.auth.password.register=true",
          "sgs.auth.password.hash.memory=8 KiB",
          "sgs.auth.password.hash.passes=1");

  @BeforeEach
  void admitPlayers() {
    world.onLogin(Player::echoing);
  }

  @AfterEach
  void stop() {
    world.close();
  }

  @Test
  void aNameMustShowAsSomethingAndAsItIsWritten() {
    for (String name :
        List.of(
            "\u200b",
            "\u200d\ufe0f",
            "\u00a0",
            "\u2800",
            "\u3164",
            "\udb40\udc41",
            "kit\u00a0",
            "\u200b kit",
            "\u202etik",
            "k\u200ait",
            "a\u3164b")) {
      assertThat(logIn(name)).startsWith("refused: A name needs");
    }
  }

  @Test
  void namesThatNeedAJoinerOrAWideSpaceAreLegal() {
    for (String name :
        List.of(
            "👩\u200d🚀",
            "❤\ufe0f",
            "🏴\udb40\udc67\udb40\udc62\udb40\udc73\udb40\udc63\udb40\udc74\udb40\udc7f",
            "علی\u200cرضا",
            "山田\u3000太郎",
            "Ann Lee",
            "AnnLee",
            "annlee",
            "André",
            "Andre")) {
      assertThat(logIn(name)).isEqualTo(ACCEPTED);
    }
  }

  @Test
  void ofNamesThatLookAlikeOnlyTheFirstRegisters() {
    for (List<String> alike :
        List.of(
            List.of("kit", "kit\u200b", "k\u00adit", "\ufeffkit", "kit\ufe0f", "\uff4bit"),
            List.of("Andre\u0301", "Andr\u00e9", "Andre\u034f\u0301"),
            List.of("a\u00a0b", "a b", "a  b", "a \u200b b", "a\u2800b"))) {
      assertThat(logIn(alike.get(0))).isEqualTo(ACCEPTED);
      for (String later : alike.subList(1, alike.size())) {
        assertThat(logIn(later)).isEqualTo(LOOK_ALIKE);
      }
    }
  }

  @Test
  void theGameCannotCreateALookAlikeEither() {
    world.run(
        () -> {
          accounts().setPassword("k\u200bit", PASSWORD.toCharArray());
          assertThat(accounts().createAccount("kit", PASSWORD.toCharArray())).isFalse();
          assertThatIllegalArgumentException()
              .isThrownBy(() -> accounts().setPassword("kit", PASSWORD.toCharArray()))
              .withMessage(AccountRules.LOOK_ALIKE);
        });
    assertThat(world.count(Space.ACCOUNT)).isEqualTo(1);
  }

  @Test
  void accountsFromBeforeTheRulesLogInAndAreProtected() {
    List<String> older = List.of("\u200b", "kit", "kit\u00a0", "Andre\u0301", "zoe\u200b");
    storeUnindexed(older);
    storeUnindexed(IntStream.range(0, 1000).mapToObj(i -> "p" + i).toList());
    world.run(
        () -> Transaction.current().attempt().write(Key.named(Space.UPGRADE, "skeletons"), null));
    world.restart();

    assertThat(logIn("Andr\u00e9")).isEqualTo(LOOK_ALIKE);
    assertThat(logIn("zoe")).isEqualTo(LOOK_ALIKE);
    for (String name : older) {
      assertThat(logIn(name)).isEqualTo(ACCEPTED);
    }
    world.run(() -> accounts().setPassword("kit\u00a0", "a new password".toCharArray()));
    assertThat(logIn("kit\u00a0")).contains("password is wrong");
  }

  @Test
  void anAccountThatAnOlderNodeAddsIsProtectedFromItsNextLogin() {
    storeUnindexed(List.of("zoe\u200b"));

    assertThat(logIn("zoe\u200b")).isEqualTo(ACCEPTED);
    assertThat(logIn("zoe")).isEqualTo(LOOK_ALIKE);
  }

  /** Stores accounts as 0.1.0 did. */
  private void storeUnindexed(List<String> names) {
    byte[] record = PasswordHash.of(PASSWORD.toCharArray(), new PasswordHash.Cost(8, 1)).encode();
    world.run(
        () ->
            names.forEach(
                name ->
                    Transaction.current().attempt().write(Key.named(Space.ACCOUNT, name), record)));
  }

  private String logIn(String name) {
    return world.login(name, PASSWORD, Set.of(Delivery.RELIABLE)).next();
  }

  private static PasswordAccounts accounts() {
    return AppContext.getManager(PasswordAccounts.class);
  }
}
