package io.sgs.engine.auth;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.Identity;
import io.sgs.auth.IdentityAuthenticator;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.IdentityImpl;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.engine.config.ConfigException;
import java.util.Properties;
import javax.security.auth.login.LoginException;

/**
 * Accepts a signed JSON Web Token in place of the password. The player's name comes from the token;
 * the one that the client typed is ignored. Switch it on with {@code sgs.app.authenticators=jwt};
 * its settings start with {@code sgs.auth.jwt}.
 */
public final class JwtAuthenticator implements IdentityAuthenticator {
  private final TokenVerifier verifier;

  /**
   * Reads the settings.
   *
   * @throws IllegalArgumentException if one is wrong or missing
   */
  public JwtAuthenticator(Properties properties) {
    try {
      verifier = new TokenVerifier(properties);
    } catch (ConfigException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /**
   * Reads the settings and any key file, but fetches no key set.
   *
   * @throws ConfigException if a setting is wrong or missing
   */
  public static void check(Properties properties) {
    var unused = new TokenVerifier(properties);
  }

  /** Whether any of its settings is given. */
  public static boolean hasIssuer(Properties properties) {
    return properties.stringPropertyNames().stream()
        .anyMatch(key -> key.startsWith("sgs.auth.jwt.") && !properties.getProperty(key).isEmpty());
  }

  @Override
  public String[] getSupportedCredentialTypes() {
    return new String[] {NamePasswordCredentials.TYPE_IDENTIFIER};
  }

  @Override
  public Identity authenticateIdentity(IdentityCredentials credentials) throws LoginException {
    if (requireNonNull(credentials, "credentials") instanceof NamePasswordCredentials login) {
      return new IdentityImpl(verifier.verify(login.getPassword()));
    }
    throw new LoginException("Expected a token as the password.");
  }
}
