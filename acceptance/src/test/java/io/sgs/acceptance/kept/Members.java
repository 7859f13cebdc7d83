package io.sgs.acceptance.kept;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import io.sgs.accounts.Account;
import io.sgs.accounts.AccountBan;
import io.sgs.accounts.Accounts;
import io.sgs.accounts.Credential;
import io.sgs.accounts.CredentialKind;
import io.sgs.app.AppContext;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.auth.IdentityImpl;
import io.sgs.records.Refusal;
import java.time.Instant;

/** The fair's accounts. */
final class Members {
  static final String ISSUER = "https://id.example.com";
  static final String ISSUERS_SECRET = "a secret of thirty-two bytes or more";

  /** Has every kind of credential, a display name and a reset code. */
  static final String EVE = "fair/eve";

  static final String EVES_LOGIN = "eve@example.com";
  static final String EVES_DEVICE = "the-secret-of-the-device-that-eve-has";

  /** A guest, whose resumable session is kept. */
  static final String GUS = "fair/gus";

  static final String GUSS_DEVICE = "the-secret-of-the-device-that-gus-has";
  static final String BANNED_DEVICE = "the-secret-of-the-device-that-mal-has";

  private static final AccountBan FOR_GOOD = new AccountBan("Rigged the darts", null);
  private static final AccountBan FOR_A_WHILE =
      new AccountBan("Jumped the queue", Instant.parse("2031-01-01T00:00:00Z"));

  private Members() {}

  static void store() {
    Accounts accounts = Accounts.get();
    accounts.create(EVE);
    accounts.setDisplayName(EVE, "Évelyn");
    accounts.register(EVE, EVES_LOGIN, WorldWriter.PASSWORD);
    accounts.linkDevice(EVE, EVES_DEVICE);
    accounts.create(GUS);
    accounts.linkDevice(GUS, GUSS_DEVICE);
    accounts.create("fair/mal");
    accounts.linkDevice("fair/mal", BANNED_DEVICE);
    accounts.ban("fair/mal", FOR_GOOD);
    accounts.create("fair/ned");
    accounts.ban("fair/ned", FOR_A_WHILE);
    accounts.create("gone");
    accounts.delete("gone");
  }

  static void check() {
    Accounts accounts = Accounts.get();
    Account eve = accounts.find(EVE);
    assertThat(eve.displayName()).isEqualTo("Évelyn");
    assertThat(eve.created()).isBetween(MuseumClock.FOUNDED, MuseumClock.REOPENED);
    assertThat(eve.credentials())
        .extracting(Credential::kind)
        .containsExactlyInAnyOrder(CredentialKind.values());
    assertThat(eve.credentials()).extracting(Credential::name).contains(EVES_LOGIN, "user-7");
    assertThat(accounts.findByLoginName(EVES_LOGIN)).isEqualTo(eve);
    assertThat(accounts.findByDisplayName("ÉVELYN")).isEqualTo(eve);
    assertThatThrownBy(() -> accounts.setDisplayName(GUS, "ÉveIyn"))
        .isInstanceOfSatisfying(Refusal.class, no -> assertThat(no.code()).isEqualTo("taken"));
    assertThat(accounts.find(GUS).guest()).isTrue();
    assertThat(accounts.find("fair/mal").ban()).isEqualTo(FOR_GOOD);
    assertThat(accounts.find("fair/ned").ban()).isEqualTo(FOR_A_WHILE);
    assertThat(AppContext.getDataManager().getBinding("identity"))
        .isEqualTo(new ManagedSerializable<>(new IdentityImpl(GUS)));
    assertThat(accounts.find("gone")).isNull();
  }

  /** A token of the identity provider. The server checks its expiry by the real date. */
  static String tokenOf(String user) {
    BaseEncoding text = BaseEncoding.base64Url().omitPadding();
    String claims =
        "{\"iss\":\"%s\",\"aud\":\"fair\",\"sub\":\"%s\",\"exp\":32503680000}"
            .formatted(ISSUER, user);
    String signed =
        text.encode("{\"alg\":\"HS256\"}".getBytes(UTF_8))
            + "."
            + text.encode(claims.getBytes(UTF_8));
    return signed
        + "."
        + text.encode(
            Hashing.hmacSha256(ISSUERS_SECRET.getBytes(UTF_8)).hashString(signed, UTF_8).asBytes());
  }
}
