package io.sgs.engine.txn;

import io.sgs.auth.Identity;

/**
 * An identity whose right to log in is kept in the world. A ban may commit after its authenticator
 * has answered, so the login's own transaction has the last word. Only its name is stored.
 */
public interface RevocableIdentity extends Identity {
  /**
   * Called in the login's transaction, before the game is.
   *
   * @throws io.sgs.app.RollbackException to refuse the login with its message
   */
  void confirm();
}
