package io.sgs.engine.auth;

import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.impl.CriticalHeaderParamsDeferral;
import com.nimbusds.jwt.EncryptedJWT;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.SignedJWT;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import java.text.ParseException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks a signed JSON Web Token, and says whose it is.
 *
 * <p>The {@code iss} claim picks one issuer, and only that issuer's keys are tried. A named
 * issuer's players start with its name and a colon, which the unnamed issuer's may not.
 */
final class TokenVerifier {
  private static final int MAX_TOKEN_CHARS = 16 << 10;
  private static final Pattern TYPES = Pattern.compile("(?i)(application/)?(at\\+)?jwt");

  private final Map<String, TokenIssuer> issuersByClaim = new HashMap<>();
  private final Set<String> issuerNames;

  TokenVerifier(Properties properties) {
    issuerNames = Settings.JWT_ISSUERS.names(properties);
    if (issuerNames.isEmpty() || hasUnnamedIssuer(properties)) {
      add(new TokenIssuer("", properties));
    }
    issuerNames.forEach(name -> add(new TokenIssuer(name, properties)));
  }

  private static boolean hasUnnamedIssuer(Properties properties) {
    return Stream.of(
            Settings.JWT_ISSUER,
            Settings.JWT_AUDIENCE,
            Settings.JWT_SECRET,
            Settings.JWT_KEYS_URL,
            Settings.JWT_KEYS_FILE)
        .anyMatch(setting -> setting.from(properties).isPresent());
  }

  private void add(TokenIssuer issuer) {
    TokenIssuer earlier = issuersByClaim.put(issuer.issuerClaim, issuer);
    if (earlier != null) {
      throw new ConfigException(
          "%s and %s are the same. Give each issuer once, with commas between its audiences."
              .formatted(earlier.own(Settings.JWT_ISSUER), issuer.own(Settings.JWT_ISSUER)));
    }
  }

  /** Checks a token, and returns the player's name. */
  String verify(char[] text) throws ExplainedLoginException {
    if (text.length > MAX_TOKEN_CHARS) {
      throw new ExplainedLoginException(
          "The token is over " + MAX_TOKEN_CHARS + " characters long.");
    }
    SignedJWT token = parse(new String(text));
    checkHeader(token.getHeader());
    JWTClaimsSet claims = claimsOf(token);
    if (claims.getIssuer() == null) {
      throw new ExplainedLoginException("The token has no issuer (iss).");
    }
    TokenIssuer issuer = issuersByClaim.get(claims.getIssuer());
    if (issuer == null) {
      throw new ExplainedLoginException(
          "The token's issuer (iss) is not one that this server trusts.");
    }
    String subject = issuer.subjectOf(token, claims);
    if (!issuer.name.isEmpty()) {
      return issuer.name + ":" + subject;
    }
    if (issuerNames.stream().anyMatch(name -> subject.startsWith(name + ":"))) {
      throw new ExplainedLoginException(
          "The token's name starts like those of another issuer's players.");
    }
    return subject;
  }

  @SuppressWarnings("UnusedException") // The cause can quote the token.
  private static SignedJWT parse(String text) throws ExplainedLoginException {
    JWT token;
    try {
      token = JWTParser.parse(text);
    } catch (ParseException | RuntimeException e) {
      throw new ExplainedLoginException("The password is not a well-formed JSON Web Token.");
    }
    if (token instanceof SignedJWT signed) {
      return signed;
    }
    throw new ExplainedLoginException(
        token instanceof EncryptedJWT
            ? "The token is encrypted. Send one that is only signed."
            : "The token is not signed.");
  }

  private static void checkHeader(JWSHeader header) throws ExplainedLoginException {
    if (header.getType() != null && !TYPES.matcher(header.getType().getType()).matches()) {
      throw new ExplainedLoginException("The token's type (typ) is neither JWT nor at+jwt.");
    }
    if (!new CriticalHeaderParamsDeferral().headerPasses(header)) {
      throw new ExplainedLoginException(
          "The token needs an extension (crit) that this server lacks.");
    }
  }

  @SuppressWarnings("UnusedException") // The cause can quote the token.
  private static JWTClaimsSet claimsOf(SignedJWT token) throws ExplainedLoginException {
    try {
      return token.getJWTClaimsSet();
    } catch (ParseException | RuntimeException e) {
      throw new ExplainedLoginException(
          "The token's claims are not a JSON object, or a standard one has the wrong type.");
    }
  }
}
