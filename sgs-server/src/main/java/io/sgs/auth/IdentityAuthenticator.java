package io.sgs.auth;

import javax.security.auth.login.LoginException;

/**
 * Checks credentials. It is built once per boot through a public {@code (Properties)} constructor,
 * is called outside any transaction from several threads, and may block.
 */
public interface IdentityAuthenticator {
  /**
   * The {@linkplain IdentityCredentials#getCredentialsType types} that it should be asked about.
   */
  String[] getSupportedCredentialTypes();

  /**
   * Returns who the credentials prove.
   *
   * @throws LoginException to pass to the next authenticator; any other exception refuses the login
   */
  Identity authenticateIdentity(IdentityCredentials credentials) throws LoginException;
}
