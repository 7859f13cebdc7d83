package io.sgs.engine.auth;

import com.google.common.base.Splitter;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Setting;
import io.sgs.engine.config.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/** One issuer of tokens: its keys, and what its tokens must claim. */
final class TokenIssuer {
  private static final int MAX_NAME_CHARS = 255;

  /** The issuer's name in the settings. It is empty for the unnamed issuer. */
  final String name;

  final String issuerClaim;

  private final SigningKeys keys;
  private final Set<String> audiences = new HashSet<>();
  private final boolean needsAudience;
  private final String nameClaim;
  private final Duration clockSkew;

  TokenIssuer(String name, Properties properties) {
    this.name = name;
    keys =
        SigningKeys.from(
            properties,
            own(Settings.JWT_SECRET),
            own(Settings.JWT_KEYS_URL),
            own(Settings.JWT_KEYS_FILE));
    issuerClaim =
        own(Settings.JWT_ISSUER)
            .from(properties)
            .orElseThrow(
                () ->
                    new ConfigException(
                        own(Settings.JWT_ISSUER)
                            + " is not set. Give the value of the tokens' iss claim."));
    needsAudience = own(Settings.JWT_AUDIENCE_REQUIRED).from(properties);
    Optional<String> audience = own(Settings.JWT_AUDIENCE).from(properties);
    if (audience.isPresent()) {
      // The whole text counts too, because one audience may have a comma in it.
      audiences.add(audience.get());
      Splitter.on(',')
          .trimResults()
          .omitEmptyStrings()
          .split(audience.get())
          .forEach(audiences::add);
    } else if (needsAudience) {
      throw new ConfigException(
          "%s is not set. Give the value of the tokens' aud claim, or if they have none, set %s=false."
              .formatted(own(Settings.JWT_AUDIENCE), own(Settings.JWT_AUDIENCE_REQUIRED)));
    }
    nameClaim = own(Settings.JWT_NAME_CLAIM).from(properties);
    clockSkew = Settings.JWT_CLOCK_SKEW.from(properties);
  }

  /** Returns this issuer's version of a setting. */
  <T> Setting<T> own(Setting<T> setting) {
    return name.isEmpty() ? setting : Settings.JWT_ISSUERS.of(name, setting);
  }

  /** Checks one of this issuer's tokens, and returns the name that it holds. */
  String subjectOf(SignedJWT token, JWTClaimsSet claims) throws ExplainedLoginException {
    keys.verify(token);
    checkTimes(claims);
    checkAudience(claims.getAudience());
    if (claims.getClaim(nameClaim) instanceof String subject
        && !subject.isBlank()
        && subject.length() <= MAX_NAME_CHARS) {
      return subject;
    }
    throw new ExplainedLoginException(
        "The token's %s claim is not a name of 1 to %d characters."
            .formatted(nameClaim, MAX_NAME_CHARS));
  }

  private void checkTimes(JWTClaimsSet claims) throws ExplainedLoginException {
    Instant now = Instant.now();
    Date expiry = claims.getExpirationTime();
    if (expiry == null) {
      throw new ExplainedLoginException("The token has no expiry (exp).");
    }
    if (!expiry.toInstant().isAfter(now.minus(clockSkew))) {
      throw new ExplainedLoginException("The token has expired.");
    }
    Date start = claims.getNotBeforeTime();
    if (start != null && start.toInstant().isAfter(now.plus(clockSkew))) {
      throw new ExplainedLoginException("The token is not valid yet (nbf).");
    }
  }

  private void checkAudience(List<String> claimed) throws ExplainedLoginException {
    if (claimed.isEmpty() && needsAudience) {
      throw new ExplainedLoginException(
          "The token has no audience (aud), and %s is true."
              .formatted(own(Settings.JWT_AUDIENCE_REQUIRED)));
    }
    if (!claimed.isEmpty() && Collections.disjoint(audiences, claimed)) {
      throw new ExplainedLoginException(
          "The token's audience (aud) is not in %s.".formatted(own(Settings.JWT_AUDIENCE)));
    }
  }
}
