package io.sgs.engine.accounts;

import io.sgs.accounts.CredentialKind;
import io.sgs.engine.auth.AccountStore;
import io.sgs.wire.players.RandomCodes;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Finds accounts, and chooses the ids of new ones. A player from the "password" or "jwt"
 * authenticator gets an account when first met, with their old name as its id. Ids are public, so a
 * credential never leads to an existing account merely by having its id as a name.
 */
record Directory(AccountStore passwords) {
  private static final int ID_LENGTH = 16;
  private static final int MAX_NAME_LENGTH = 1000;

  @Nullable StoredAccount withId(String id) {
    StoredAccount account = StoredAccount.withId(id);
    return account == null && hasUnlinkedPassword(id) && OldNames.mayBeId(id)
        ? withLoginName(id)
        : account;
  }

  @Nullable StoredAccount withLoginName(String name) {
    if (hasUnlinkedPassword(name)) {
      String id = OldNames.mayBeId(name) ? name : newId();
      StoredAccount.create(id, id.equals(name) ? name : null).link(CredentialKind.PASSWORD, name);
    }
    return StoredAccount.linkedTo(CredentialKind.PASSWORD, name);
  }

  /** Creates the account of a provider's user, if they have none. */
  StoredAccount ofProviderUser(String name) {
    StoredAccount account = StoredAccount.linkedTo(CredentialKind.PROVIDER, name);
    if (account == null) {
      account =
          StoredAccount.create(
              withId(name) == null && OldNames.mayBeId(name) ? name : newId(), null);
      account.link(CredentialKind.PROVIDER, name);
    }
    return account;
  }

  /** Creates the account of a guest, if the device has none. */
  StoredAccount ofDevice(String digest) {
    StoredAccount account = StoredAccount.linkedTo(CredentialKind.DEVICE, digest);
    if (account == null) {
      account = StoredAccount.create(newId(), null);
      account.link(CredentialKind.DEVICE, digest);
    }
    return account;
  }

  private boolean hasUnlinkedPassword(String name) {
    return name.length() <= MAX_NAME_LENGTH
        && passwords.get(name) != null
        && StoredAccount.linkedTo(CredentialKind.PASSWORD, name) == null;
  }

  private static String newId() {
    String id;
    do {
      id = RandomCodes.next(ID_LENGTH).toLowerCase(Locale.ROOT);
    } while (StoredAccount.withId(id) != null);
    return id;
  }
}
