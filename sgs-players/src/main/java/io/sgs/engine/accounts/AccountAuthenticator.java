package io.sgs.engine.accounts;

import static java.util.Objects.requireNonNull;

import io.sgs.accounts.CredentialKind;
import io.sgs.auth.Identity;
import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.engine.auth.AccountModule;
import io.sgs.engine.auth.AccountStore;
import io.sgs.engine.auth.ExplainedLoginException;
import io.sgs.engine.auth.JwtAuthenticator;
import io.sgs.engine.auth.PasswordLogins;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.Platform;
import io.sgs.records.Refusal;
import io.sgs.wire.players.AccountLogins;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/** Turns a device's secret, a password or a provider's token into a player's id. */
public final class AccountAuthenticator implements AccountModule {
  static final String CHANGED = "The account has just been changed. Log in again.";

  /** Clients of the {@code jwt} authenticator send any name, so a token is known by its form. */
  private static final Pattern TOKEN = Pattern.compile("ey[\\w-]{16,}+\\.[\\w-]++\\.[\\w-]++");

  private record World(
      AccountStore store,
      Directory directory,
      PasswordLogins logins,
      Secrets secrets,
      GuestLimit guests) {}

  private final Properties settings;
  private final @Nullable JwtAuthenticator tokens;
  private volatile @Nullable World world;

  public AccountAuthenticator(Properties settings) {
    this.settings = settings;
    tokens = JwtAuthenticator.hasIssuer(settings) ? new JwtAuthenticator(settings) : null;
  }

  @Override
  public List<Object> attach(AccountStore store, Platform platform) {
    var logins =
        new PasswordLogins(
            settings, platform::nanoTime, Runtime.getRuntime().maxMemory(), new SecureRandom());
    var secrets = new Secrets(logins, tokens, platform);
    var guests = new GuestLimit(Settings.GUESTS_PER_ADDRESS.from(settings), platform::nanoTime);
    var directory = new Directory(store);
    world = new World(store, directory, logins, secrets, guests);
    // Loads Unicode's tables now, and not within a player's time limit.
    DisplayNames.keys("Player");
    var accounts = new AccountManager(directory, secrets);
    return List.of(accounts, new OperatorActions(accounts, directory));
  }

  @Override
  public void worldIsNew() {
    OldNames.worldIsNew();
  }

  @Override
  public String[] getSupportedCredentialTypes() {
    return new String[] {NamePasswordCredentials.TYPE_IDENTIFIER};
  }

  @Override
  public Identity authenticateIdentity(IdentityCredentials credentials) throws LoginException {
    var login = (NamePasswordCredentials) credentials;
    InetSocketAddress from = login.getRemoteAddress();
    try {
      return identify(
          requireNonNull(world),
          login.getName(),
          new String(login.getPassword()),
          from == null ? null : from.getAddress());
    } catch (Refusal refusal) {
      throw new ExplainedLoginException(
          refusal.code(),
          AccountLogins.reason(refusal.code(), requireNonNull(refusal.getMessage())));
    }
  }

  private Identity identify(
      World world, String name, String password, @Nullable InetAddress address) {
    if (name.equals(AccountLogins.GUEST) || name.equals(AccountLogins.DEVICE)) {
      String digest = Secrets.digestOfDevice(password);
      return byDevice(world, digest, name.equals(AccountLogins.GUEST), address);
    } else if (name.isEmpty() || (tokens != null && TOKEN.matcher(password).matches())) {
      String user = world.secrets.userOfNow(password);
      return world.store.atomically(
          () ->
              new AccountIdentity(
                  world.directory.ofProviderUser(user), CredentialKind.PROVIDER, user));
    }
    return byPassword(world, name, password, address);
  }

  private static Identity byDevice(
      World world, String digest, boolean mayBeNew, @Nullable InetAddress address) {
    Identity known =
        world.store.atomically(
            () -> {
              StoredAccount account = StoredAccount.linkedTo(CredentialKind.DEVICE, digest);
              return account == null
                  ? null
                  : new AccountIdentity(account, CredentialKind.DEVICE, digest);
            });
    if (known != null) {
      return known;
    } else if (!mayBeNew) {
      throw new Refusal("unknown_device", "This device has been logged out. Log in again.");
    } else if (!world.guests.allowsAny()) {
      throw new Refusal("no_guests", "This game takes no guests. Log in to an account.");
    } else if (!world.guests.tryTake(address)) {
      throw new Refusal("too_many", "Too many new players came from this address. Try later.");
    }
    return world.store.atomically(
        () -> new AccountIdentity(world.directory.ofDevice(digest), CredentialKind.DEVICE, digest));
  }

  private static Identity byPassword(
      World world, String name, String password, @Nullable InetAddress address) {
    byte[] proved;
    try {
      proved = world.logins.logIn(world.store, name, password.toCharArray(), address);
    } catch (LoginException wrong) {
      throw Secrets.refusalOf(wrong);
    }
    // While the hash was computed, the password may have changed, or the name gone to another.
    Identity identity =
        world.store.atomically(
            () ->
                Arrays.equals(world.store.get(name), proved)
                    ? new AccountIdentity(
                        requireNonNull(world.directory.withLoginName(name)),
                        CredentialKind.PASSWORD,
                        name)
                    : null);
    if (identity == null) {
      throw new Refusal("refused", CHANGED);
    }
    return identity;
  }
}
