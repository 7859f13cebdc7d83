package io.sgs.engine.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import io.sgs.engine.config.Setting;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.QueuedLogger;
import java.text.ParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import javax.security.auth.login.LoginException;
import org.slf4j.Logger;

/** Checks a signed JSON Web Token, and says whose it is. */
final class TokenVerifier {
  private static final Logger log = QueuedLogger.of(TokenVerifier.class);
  private static final int MAX_TOKEN_CHARS = 16 << 10;
  private static final int MAX_NAME_CHARS = 255;

  private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
  private final String nameClaim;

  TokenVerifier(Properties properties) {
    processor.setJWSKeySelector(SigningKeys.from(properties));
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), null));
    var claims =
        new DefaultJWTClaimsVerifier<SecurityContext>(
            required(Settings.JWT_AUDIENCE, "aud", properties),
            new JWTClaimsSet.Builder()
                .issuer(required(Settings.JWT_ISSUER, "iss", properties))
                .build(),
            new HashSet<>(List.of("exp")));
    claims.setMaxClockSkew((int) Settings.JWT_CLOCK_SKEW.from(properties).toSeconds());
    processor.setJWTClaimsSetVerifier(claims);
    nameClaim = Settings.JWT_NAME_CLAIM.from(properties);
  }

  /** Returns the player's name. */
  String verify(char[] token) throws LoginException {
    if (token.length > MAX_TOKEN_CHARS) {
      throw new ExplainedRefusal("The token is over " + MAX_TOKEN_CHARS + " characters long.");
    }
    JWTClaimsSet claims = claimsOf(new String(token));
    // Nimbus takes "exp": null for present, and then finds nothing to check.
    if (claims.getExpirationTime() == null) {
      throw new ExplainedRefusal("The token has no expiry.");
    }
    if (claims.getClaim(nameClaim) instanceof String name
        && !name.isBlank()
        && name.length() <= MAX_NAME_CHARS) {
      return name;
    }
    throw new ExplainedRefusal(
        "The token's %s claim is not a name of 1 to %d characters."
            .formatted(nameClaim, MAX_NAME_CHARS));
  }

  @SuppressWarnings("UnusedException") // The causes can quote the token.
  private JWTClaimsSet claimsOf(String token) throws LoginException {
    try {
      return processor.process(SignedJWT.parse(token), null);
    } catch (ExpiredJWTException e) {
      throw new ExplainedRefusal("The token has expired.");
    } catch (BadJWTException e) {
      throw new ExplainedRefusal(
          "The token has the wrong issuer or audience, has no expiry, or is not valid yet.");
    } catch (KeySourceException e) {
      // Only a real fetch is logged, so the limit on fetches bounds the log too.
      if (!(e instanceof RateLimitReachedException)) {
        log.warn(
            "Cannot load the keys that check tokens ({}). Check {} or {}.",
            e.getCause() == null ? e.getMessage() : e.getCause().getClass().getSimpleName(),
            Settings.JWT_KEYS_URL,
            Settings.JWT_KEYS_FILE);
      }
      throw new ExplainedRefusal("The token's key is not available. Try again shortly.");
    } catch (ParseException | BadJOSEException | JOSEException | RuntimeException e) {
      throw new ExplainedRefusal("The token is not signed by a key that this server trusts.");
    }
  }

  private static String required(
      Setting<Optional<String>> setting, String claim, Properties properties) {
    return setting
        .from(properties)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "%s is not set. Give the value of the tokens' %s claim."
                        .formatted(setting, claim)));
  }
}
