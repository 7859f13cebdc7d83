package io.sgs.auth;

/**
 * Who a player is. Implementations must be {@code Serializable}, with {@code equals} and {@code
 * hashCode}: two logins with equal identities are the same player.
 */
public interface Identity {
  /** The name that the game sees, which need not be what the client typed. */
  String getName();

  /** Called outside any transaction, after an accepted login has committed. */
  void notifyLoggedIn();

  /** Called outside any transaction, after the disconnect. */
  void notifyLoggedOut();
}
