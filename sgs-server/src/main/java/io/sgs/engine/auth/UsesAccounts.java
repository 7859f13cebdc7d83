package io.sgs.engine.auth;

/** An authenticator that the engine gives the world's accounts, before any login. */
public interface UsesAccounts {
  void setAccounts(Accounts accounts);
}
