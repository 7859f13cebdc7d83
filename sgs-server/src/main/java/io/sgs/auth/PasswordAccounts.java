package io.sgs.auth;

/**
 * The accounts that {@code sgs.app.authenticators=password} checks. With that setting, get it from
 * {@code AppContext.getManager(PasswordAccounts.class)}.
 *
 * <p>A change commits with the current transaction. Each computes a hash that is slow on purpose,
 * so make one call per transaction. The hash does not count against the transaction's time limit,
 * and a retry does not repeat it.
 */
public interface PasswordAccounts {
  /**
   * Creates an account.
   *
   * @return false, having changed nothing, if the name is taken, or differs from a taken one only
   *     by invisible characters, spacing or Unicode normalization
   * @throws IllegalArgumentException if the name or the password is not allowed; a player may be
   *     shown the message
   */
  boolean createAccount(String name, char[] password);

  /**
   * As {@link #createAccount}, but replaces the password if the account exists.
   *
   * @throws IllegalArgumentException also if the name is new and only looks like a taken one
   */
  void setPassword(String name, char[] password);
}
