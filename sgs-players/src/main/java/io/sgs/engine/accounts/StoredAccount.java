package io.sgs.engine.accounts;

import static java.util.Comparator.comparing;

import io.sgs.accounts.Account;
import io.sgs.accounts.AccountBan;
import io.sgs.accounts.Credential;
import io.sgs.accounts.CredentialKind;
import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.wire.players.AccountLogins;
import io.sgs.wire.players.RandomCodes;
import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/*
 * One player's account, and the names that are bound to it. Stored.
 *
 *   sgs.accounts/id/ID
 *   sgs.accounts/link/KIND/NAME   for each credential
 *   sgs.accounts/name/KEY         for each key of its display name
 *   sgs.accounts/reset/DIGEST     for its reset code
 *
 * A transaction reads a name before it binds it, so of two that want the same one, one runs again.
 */
final class StoredAccount implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final String IDS = "sgs.accounts/id/";
  private static final String LINKS = "sgs.accounts/link/";
  private static final String NAMES = "sgs.accounts/name/";
  private static final String RESETS = "sgs.accounts/reset/";
  private static final int MAX_KEY_LENGTH = 1000;

  private record Reset(String digest, Instant end) implements Serializable {}

  final String id;
  private final Instant created = now();
  private final List<Credential> credentials = new ArrayList<>();
  private String displayName = "";

  /** The keys are kept because a later version of Unicode may give the name others. */
  private List<String> nameKeys = List.of();

  private @Nullable AccountBan ban;
  private @Nullable Reset reset;

  /** It lets a login notice that the password which it has proved is no longer the account's. */
  int passwordChanges;

  private StoredAccount(String id) {
    this.id = id;
  }

  /** Creates an account with a made-up display name, unless {@code displayName} can be had. */
  static StoredAccount create(String id, @Nullable String displayName) {
    var account = new StoredAccount(id);
    data().setBinding(IDS + id, account);
    String name = displayName;
    while (name == null || !DisplayNames.isAllowed(name) || !account.rename(name)) {
      name = "Player " + RandomCodes.next(6);
    }
    return account;
  }

  static @Nullable StoredAccount withId(String id) {
    return find(IDS, id);
  }

  static @Nullable StoredAccount linkedTo(CredentialKind kind, String name) {
    return find(LINKS + kind + "/", name);
  }

  static @Nullable StoredAccount named(String displayName) {
    return DisplayNames.isAllowed(displayName)
        ? DisplayNames.keys(displayName).stream()
            .map(key -> find(NAMES, key))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null)
        : null;
  }

  static List<StoredAccount> namedFrom(String start, int limit) {
    var found = new ArrayList<StoredAccount>();
    String prefix = NAMES + DisplayNames.keys(start).get(0);
    String name = prefix;
    while (found.size() < limit
        && (name = data().nextBoundName(name)) != null
        && name.startsWith(prefix)) {
      found.add((StoredAccount) data().getBinding(name));
    }
    return found;
  }

  static @Nullable StoredAccount withResetCode(String digest) {
    StoredAccount account = find(RESETS, digest);
    return account != null && account.reset != null && account.reset.end.isAfter(now())
        ? account
        : null;
  }

  private static @Nullable StoredAccount find(String folder, String key) {
    return key.length() > MAX_KEY_LENGTH
        ? null
        : data().findBinding(folder + key, StoredAccount.class);
  }

  String displayName() {
    return displayName;
  }

  boolean mayBeNamed(String name) {
    return DisplayNames.keys(name).stream()
        .map(key -> find(NAMES, key))
        .allMatch(owner -> owner == null || owner == this);
  }

  /** Returns false, having changed nothing, if the name looks like another player's. */
  boolean rename(String name) {
    if (!mayBeNamed(name)) {
      return false;
    }
    nameKeys.forEach(key -> data().removeBinding(NAMES + key));
    nameKeys = DisplayNames.keys(name);
    nameKeys.forEach(key -> data().setBinding(NAMES + key, this));
    displayName = name;
    return true;
  }

  List<Credential> credentials() {
    return List.copyOf(credentials);
  }

  /** The credential that has been unused longest comes first. */
  List<Credential> credentials(CredentialKind kind) {
    return credentials.stream()
        .filter(credential -> credential.kind() == kind)
        .sorted(comparing(Credential::lastUsed))
        .toList();
  }

  @Nullable String loginName() {
    return credentials(CredentialKind.PASSWORD).stream()
        .map(Credential::name)
        .findFirst()
        .orElse(null);
  }

  /** Links a credential that is free, or notes a use of one that is this account's. */
  void link(CredentialKind kind, String name) {
    if (!credentials.removeIf(each -> each.kind() == kind && each.name().equals(name))) {
      data().setBinding(LINKS + kind + "/" + name, this);
    }
    credentials.add(new Credential(kind, name, now()));
  }

  void unlink(Credential credential) {
    credentials.remove(credential);
    data().removeBinding(LINKS + credential.kind() + "/" + credential.name());
  }

  void setResetCode(String digest, Instant end) {
    clearResetCode();
    reset = new Reset(digest, end);
    data().setBinding(RESETS + digest, this);
  }

  /** A code that was made for the last password must not replace the next. */
  void passwordChanged() {
    passwordChanges++;
    clearResetCode();
  }

  private void clearResetCode() {
    if (reset != null) {
      data().removeBinding(RESETS + reset.digest);
      reset = null;
    }
  }

  void setBan(@Nullable AccountBan ban) {
    this.ban = ban;
  }

  /** Returns the ban that is in force, or null. */
  @Nullable AccountBan ban() {
    return ban != null && (ban.end() == null || ban.end().isAfter(now())) ? ban : null;
  }

  /** What a banned player's client is told. */
  static String reasonFor(AccountBan ban) {
    String length = ban.end() == null ? "" : " until " + ban.end().truncatedTo(ChronoUnit.SECONDS);
    return AccountLogins.reason("banned", "You are banned" + length + ": " + ban.reason());
  }

  /** Its credentials must have been unlinked. */
  void delete() {
    clearResetCode();
    nameKeys.forEach(key -> data().removeBinding(NAMES + key));
    data().removeBinding(IDS + id);
    data().removeObject(this);
  }

  Account copy() {
    boolean guest = credentials.stream().allMatch(each -> each.kind() == CredentialKind.DEVICE);
    return new Account(id, displayName, guest, created, credentials(), ban());
  }

  static Instant now() {
    return AppContext.getTaskManager().now();
  }

  private static DataManager data() {
    return AppContext.getDataManager();
  }
}
