package io.sgs.engine.accounts;

import static java.util.Objects.requireNonNull;

import io.sgs.accounts.Account;
import io.sgs.accounts.AccountBan;
import io.sgs.accounts.AccountListener;
import io.sgs.accounts.Accounts;
import io.sgs.accounts.Credential;
import io.sgs.accounts.CredentialKind;
import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.OnlinePlayers;
import io.sgs.engine.auth.AccountRules;
import io.sgs.engine.auth.AccountStore;
import io.sgs.engine.session.StoredGame;
import io.sgs.engine.txn.Transaction;
import io.sgs.records.Refusal;
import io.sgs.wire.players.AccountLogins;
import io.sgs.wire.players.PartyRoster;
import io.sgs.wire.players.RandomCodes;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which changes to an account are allowed. Each method checks before it changes. */
final class AccountManager implements Accounts {
  private static final int MAX_ID_LENGTH = 255;
  private static final int MAX_OF_A_KIND = 20;
  private static final int MAX_REASON_LENGTH = 500;
  private static final int RESET_CODE_LENGTH = 12;
  private static final Duration RESET_CODE_LIFE = Duration.ofMinutes(15);

  private final Directory directory;
  private final AccountStore passwords;
  private final Secrets secrets;

  AccountManager(Directory directory, Secrets secrets) {
    this.directory = directory;
    this.passwords = directory.passwords();
    this.secrets = secrets;
  }

  @Override
  public @Nullable Account find(String player) {
    return copyOf(directory.withId(player));
  }

  @Override
  public @Nullable Account findByDisplayName(String displayName) {
    return copyOf(StoredAccount.named(displayName));
  }

  @Override
  public @Nullable Account findByLoginName(String loginName) {
    return copyOf(directory.withLoginName(loginName));
  }

  @Override
  public String displayName(String player) {
    StoredAccount account = directory.withId(player);
    return account == null ? player : account.displayName();
  }

  @Override
  public void create(String player) {
    if (player.isEmpty() || player.length() > MAX_ID_LENGTH) {
      throw new Refusal("bad_name", "An id needs 1 to " + MAX_ID_LENGTH + " characters.");
    } else if (directory.withId(player) != null) {
      throw new Refusal("taken", "A player has this id already.");
    }
    StoredAccount.create(player, null);
  }

  @Override
  public void setDisplayName(String player, String displayName) {
    StoredAccount account = accountOf(player);
    DisplayNames.check(displayName);
    if (!account.mayBeNamed(displayName)) {
      throw nameTaken();
    }
    listener().renamed(player, displayName);
    account.rename(displayName);
    PartyRoster party = PartyRoster.of(player);
    if (party != null) {
      party.publish();
    }
  }

  @Override
  public void register(String player, String loginName, String password) {
    StoredAccount account = accountOf(player);
    if (account.loginName() != null) {
      throw new Refusal("already_registered", "This account has a name and a password already.");
    } else if (!AccountRules.allowsName(loginName) || loginName.startsWith("sgs/")) {
      throw new Refusal(
          "bad_name",
          "A name needs 1 to %d printable characters, with no space at either end, and cannot start with sgs/."
              .formatted(AccountRules.MAX_NAME_CHARS));
    } else if (passwords.get(loginName) != null
        || !passwords.create(loginName, secrets.hash(password))) {
      throw nameTaken();
    }
    account.link(CredentialKind.PASSWORD, loginName);
  }

  @Override
  public void checkPassword(ClientSession session, String password) {
    String name = loginNameOf(accountOf(session.getName()));
    InetSocketAddress from = session.getRemoteAddress();
    byte[] record = requireNonNull(passwords.get(name));
    secrets.check(name, record, password, from == null ? null : from.getAddress());
  }

  @Override
  public void setPassword(String player, String password) {
    StoredAccount account = accountOf(player);
    passwords.put(loginNameOf(account), secrets.hash(password));
    account.passwordChanged();
  }

  @Override
  public String newResetCode(String player) {
    StoredAccount account = accountOf(player);
    loginNameOf(account);
    String code = RandomCodes.next(RESET_CODE_LENGTH);
    account.setResetCode(Secrets.digest(code), StoredAccount.now().plus(RESET_CODE_LIFE));
    return code;
  }

  @Override
  public String resetPassword(String code, String password) {
    StoredAccount account = StoredAccount.withResetCode(Secrets.digest(RandomCodes.asMeant(code)));
    if (account == null) {
      throw new Refusal("bad_code", "That code is wrong, used or too old. Ask for a new one.");
    }
    setPassword(account.id, password);
    unlinkDevices(account.id, null);
    if (!Transaction.current().origin().owner().name().equals(account.id)) {
      endSession(
          account.id, AccountLogins.reason("password_reset", "Your password has been reset."));
    }
    return account.id;
  }

  @Override
  public void linkProvider(String player, String token) {
    StoredAccount account = accountOf(player);
    String user = secrets.userOf(token);
    StoredAccount owner = StoredAccount.linkedTo(CredentialKind.PROVIDER, user);
    if (owner == null ? OldNames.mayBeId(user) && listener().hadPlayer(user) : owner != account) {
      throw credentialTaken();
    } else if (owner == null
        && account.credentials(CredentialKind.PROVIDER).size() >= MAX_OF_A_KIND) {
      throw new Refusal(
          "too_many", "An account can have " + MAX_OF_A_KIND + " providers. Unlink one first.");
    }
    account.link(CredentialKind.PROVIDER, user);
  }

  @Override
  public void linkDevice(String player, String secret) {
    StoredAccount account = accountOf(player);
    String digest = Secrets.digestOfDevice(secret);
    StoredAccount owner = StoredAccount.linkedTo(CredentialKind.DEVICE, digest);
    if (owner != null && owner != account) {
      throw credentialTaken();
    }
    account.link(CredentialKind.DEVICE, digest);
    List<Credential> devices = account.credentials(CredentialKind.DEVICE);
    if (devices.size() > MAX_OF_A_KIND) {
      account.unlink(devices.get(0));
    }
  }

  @Override
  public void unlink(String player, CredentialKind kind, String name) {
    unlinkAll(player, each -> each.kind() == kind && each.name().equals(name));
  }

  @Override
  public void unlinkDevice(String player, String secret) {
    String digest = Secrets.digest(secret);
    StoredAccount owner = StoredAccount.linkedTo(CredentialKind.DEVICE, digest);
    if (owner != null && !owner.id.equals(player)) {
      // Its client must not take this for done, and throw away what may be a guest's only secret.
      throw credentialTaken();
    }
    unlink(player, CredentialKind.DEVICE, digest);
  }

  @Override
  public void unlinkDevices(String player, @Nullable String exceptSecret) {
    String kept = exceptSecret == null ? null : Secrets.digest(exceptSecret);
    unlinkAll(player, each -> each.kind() == CredentialKind.DEVICE && !each.name().equals(kept));
  }

  private void unlinkAll(String player, Predicate<Credential> unwanted) {
    StoredAccount account = accountOf(player);
    List<Credential> going = account.credentials().stream().filter(unwanted).toList();
    if (!going.isEmpty() && going.size() == account.credentials().size()) {
      throw new Refusal("last_credential", "That is your only way to log in. Link another first.");
    }
    going.forEach(credential -> remove(account, credential));
  }

  private void remove(StoredAccount account, Credential credential) {
    account.unlink(credential);
    if (credential.kind() == CredentialKind.PASSWORD) {
      passwords.remove(credential.name());
      account.passwordChanged();
    }
  }

  @Override
  public void ban(String player, AccountBan ban) {
    StoredAccount account = accountOf(player);
    if (ban.reason().isBlank() || ban.reason().length() > MAX_REASON_LENGTH) {
      throw new Refusal("bad_ban", "Give a reason of 1 to " + MAX_REASON_LENGTH + " characters.");
    } else if (ban.end() != null && !ban.end().isAfter(StoredAccount.now())) {
      throw new Refusal("bad_ban", "The ban's end has passed. Give a later one, or none.");
    }
    account.setBan(ban);
    endSession(player, StoredAccount.reasonFor(ban));
  }

  @Override
  public void unban(String player) {
    accountOf(player).setBan(null);
  }

  @Override
  public void delete(String player) {
    StoredAccount account = accountOf(player);
    listener().deleted(player);
    endSession(player, AccountLogins.reason("deleted", "Your account has been deleted."));
    account.credentials().forEach(credential -> remove(account, credential));
    account.delete();
    OldNames.retire(player);
  }

  private static void endSession(String player, String reason) {
    ClientSession session = AppContext.getManager(OnlinePlayers.class).find(player);
    if (session != null) {
      session.disconnect(reason);
    }
  }

  private StoredAccount accountOf(String player) {
    StoredAccount account = directory.withId(player);
    if (account == null) {
      throw new Refusal("no_account", "There is no such player.");
    }
    return account;
  }

  private static String loginNameOf(StoredAccount account) {
    String name = account.loginName();
    if (name == null) {
      throw new Refusal("not_registered", "This account has no password. Register first.");
    }
    return name;
  }

  private static AccountListener listener() {
    return StoredGame.get(Transaction.current()) instanceof AccountListener game ? game : id -> {};
  }

  private static @Nullable Account copyOf(@Nullable StoredAccount account) {
    return account == null ? null : account.copy();
  }

  private static Refusal nameTaken() {
    return new Refusal("taken", "That name, or one that looks like it, is taken. Choose another.");
  }

  private static Refusal credentialTaken() {
    return new Refusal("taken", "That belongs to another player. Log in with it to play as them.");
  }
}
