package io.sgs.auth;

import static java.util.Objects.requireNonNull;

import java.util.Properties;
import javax.security.auth.login.LoginException;

/** Lets any name in, with any password. It is the default. */
public class NullAuthenticator implements IdentityAuthenticator {
  /** Ignores the settings. */
  public NullAuthenticator(Properties properties) {}

  @Override
  public String[] getSupportedCredentialTypes() {
    return new String[] {NamePasswordCredentials.TYPE_IDENTIFIER};
  }

  @Override
  public Identity authenticateIdentity(IdentityCredentials credentials) throws LoginException {
    if (requireNonNull(credentials, "credentials") instanceof NamePasswordCredentials login) {
      return new IdentityImpl(login.getName());
    }
    throw new LoginException("Expected a name and a password.");
  }
}
