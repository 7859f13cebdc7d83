package io.sgs.testkit.accounts;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.sgs.accounts.AccountListener;
import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A game with accounts, which notes what it is told. */
public final class Club extends RecordGame implements AccountListener {
  static final String TOKEN_SECRET = "a shared secret of at least 32 bytes";

  record WhoAmI() implements Request<String> {}

  /** Registers the caller under a password that differs in each attempt. */
  record RegisterAtRandom() implements Request<Void> {}

  static final class Journal implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    final List<String> lines = new ArrayList<>();
  }

  @Override
  protected void declare(Api api) {
    api.include(Accounts.REQUESTS);
    api.answer(WhoAmI.class, (session, who) -> session.getName());
    api.handle(
        RegisterAtRandom.class,
        (session, request) ->
            Accounts.get().register(session.getName(), "lucky", UUID.randomUUID().toString()));
  }

  @Override
  public void deleted(String player) {
    journal().lines.add("deleted " + Accounts.get().displayName(player));
    if (player.equals("debtor")) {
      throw new Refusal("in_debt");
    }
  }

  @Override
  public void renamed(String player, String displayName) {
    if (displayName.contains("darn")) {
      throw new Refusal("rude");
    }
  }

  static Journal journal() {
    return AppContext.getDataManager().findOrCreateBinding("journal", Journal.class, Journal::new);
  }

  static String tokenOf(String subject) {
    var claims =
        new JWTClaimsSet.Builder()
            .issuer("provider")
            .audience("club")
            .subject(subject)
            .expirationTime(Date.from(Instant.parse("2100-01-01T00:00:00Z")));
    var token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims.build());
    try {
      token.sign(new MACSigner(TOKEN_SECRET));
    } catch (JOSEException failure) {
      throw new IllegalStateException(failure);
    }
    return token.serialize();
  }

  static Map<String, String> settings() {
    return Map.of(
        "sgs.app.authenticators", "accounts",
        "sgs.auth.password.hash.memory", "64 KiB",
        "sgs.auth.password.hash.passes", "1",
        "sgs.auth.jwt.issuer", "provider",
        "sgs.auth.jwt.audience", "club",
        "sgs.auth.jwt.secret", TOKEN_SECRET);
  }
}
