package io.sgs.engine.accounts;

import io.sgs.accounts.AccountBan;
import io.sgs.accounts.CredentialKind;
import io.sgs.app.RollbackException;
import io.sgs.auth.IdentityImpl;
import io.sgs.engine.txn.RevocableIdentity;
import io.sgs.wire.players.AccountLogins;

/** A player's id, with what they have proved it by. It equals any identity of that name. */
final class AccountIdentity extends IdentityImpl implements RevocableIdentity {
  private static final long serialVersionUID = 1;

  private final CredentialKind kind;
  private final String credential;
  private final int passwordChanges;

  AccountIdentity(StoredAccount account, CredentialKind kind, String credential) {
    super(account.id);
    this.kind = kind;
    this.credential = credential;
    this.passwordChanges = account.passwordChanges;
  }

  @Override
  public void confirm() {
    StoredAccount account = StoredAccount.linkedTo(kind, credential);
    if (account == null
        || !account.id.equals(getName())
        || account.passwordChanges != passwordChanges) {
      throw new RollbackException(AccountLogins.reason("refused", AccountAuthenticator.CHANGED));
    }
    AccountBan ban = account.ban();
    if (ban != null) {
      throw new RollbackException(StoredAccount.reasonFor(ban));
    }
    account.link(kind, credential);
  }
}
