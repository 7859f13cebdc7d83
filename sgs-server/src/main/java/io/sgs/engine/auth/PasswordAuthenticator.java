package io.sgs.engine.auth;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.Identity;
import io.sgs.auth.IdentityAuthenticator;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.IdentityImpl;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.auth.PasswordAccounts;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.txn.Transaction;
import java.net.InetSocketAddress;
import java.nio.CharBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Properties;
import java.util.function.Supplier;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/**
 * Checks a name and password against accounts kept in the world's store, as Argon2id hashes. Switch
 * it on with {@code sgs.app.authenticators=password}; its settings start with {@code
 * sgs.auth.password}.
 */
public final class PasswordAuthenticator implements IdentityAuthenticator, PasswordAccounts {
  private final PasswordLogins logins;
  private volatile @Nullable AccountStore accounts;

  /**
   * Reads the settings.
   *
   * @throws IllegalArgumentException if one is wrong
   */
  public PasswordAuthenticator(Properties properties) {
    try {
      logins =
          new PasswordLogins(
              properties, System::nanoTime, Runtime.getRuntime().maxMemory(), new SecureRandom());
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

  @Override
  public boolean createAccount(String name, char[] password) {
    return accounts().get(name) == null
        && accounts().create(name, newRecord(name, password, false));
  }

  @Override
  public void setPassword(String name, char[] password) {
    byte[] record = newRecord(name, password, accounts().get(name) != null);
    if (!accounts().create(name, record)) {
      if (accounts().get(name) == null) {
        throw new IllegalArgumentException(AccountRules.LOOK_ALIKE);
      }
      accounts().put(name, record);
    }
  }

  private byte[] newRecord(String name, char[] password, boolean exists) {
    record Hashed(String name, CharBuffer password) {}
    Supplier<byte[]> hash = () -> logins.newRecord(name, password, exists);
    return Transaction.currentOrNull() == null
        ? hash.get()
        : Transaction.current()
            .computeOnce(new Hashed(name, CharBuffer.wrap(password.clone())), byte[].class, hash);
  }

  /** The engine calls this before any login. */
  public void setAccounts(AccountStore accounts) {
    this.accounts = accounts;
  }

  private AccountStore accounts() {
    return requireNonNull(accounts, "the engine has given no accounts");
  }
}
