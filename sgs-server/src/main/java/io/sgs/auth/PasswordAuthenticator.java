package io.sgs.auth;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.auth.Accounts;
import io.sgs.engine.auth.PasswordLogins;
import io.sgs.engine.auth.UsesAccounts;
import io.sgs.engine.config.ConfigException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Properties;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/**
 * Checks a name and password against accounts kept in the world's store, as Argon2id hashes. Switch
 * it on with {@code sgs.app.authenticators=password}; its settings start with {@code
 * sgs.auth.password}.
 *
 * <p>Game code reaches it through {@code AppContext.getManager(PasswordAuthenticator.class)}.
 */
public final class PasswordAuthenticator implements IdentityAuthenticator, UsesAccounts {
  private final PasswordLogins logins;
  private volatile @Nullable Accounts accounts;

  /**
   * Reads the settings.
   *
   * @throws IllegalArgumentException if one is wrong
   */
  public PasswordAuthenticator(Properties properties) {
    try {
      logins = new PasswordLogins(properties, System::nanoTime, Runtime.getRuntime().maxMemory());
    } catch (ConfigException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  public String[] getSupportedCredentialTypes() {
    return new String[] {NamePasswordCredentials.TYPE_IDENTIFIER};
  }

  @Override
  public Identity authenticateIdentity(IdentityCredentials credentials) throws LoginException {
    if (!(requireNonNull(credentials, "credentials") instanceof NamePasswordCredentials login)) {
      throw new LoginException("Expected a name and a password.");
    }
    InetSocketAddress from = login.getRemoteAddress();
    char[] password = login.getPassword();
    try {
      logins.logIn(accounts(), login.getName(), password, from == null ? null : from.getAddress());
    } finally {
      Arrays.fill(password, '\0');
    }
    return new IdentityImpl(login.getName());
  }

  /**
   * Creates an account, as part of the current transaction. The hash is slow on purpose, so make
   * one call per transaction.
   *
   * @return false, having changed nothing, if the name is taken
   * @throws IllegalArgumentException if the name or the password is not allowed; a player may be
   *     shown the message
   */
  public boolean createAccount(String name, char[] password) {
    return accounts().get(name) == null
        && accounts().create(name, logins.newRecord(name, password));
  }

  /** As {@link #createAccount}, but replaces the password if the account exists. */
  public void setPassword(String name, char[] password) {
    accounts().put(name, logins.newRecord(name, password));
  }

  /** For the server alone, which calls it as it starts. */
  @Override
  public void setAccounts(Accounts accounts) {
    this.accounts = accounts;
  }

  private Accounts accounts() {
    Accounts given = accounts;
    if (given == null) {
      throw new IllegalStateException(
          "This PasswordAuthenticator belongs to no running server. List it in"
              + " sgs.app.authenticators, and get it from AppContext.getManager.");
    }
    return given;
  }
}
