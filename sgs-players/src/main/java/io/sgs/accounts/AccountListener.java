package io.sgs.accounts;

/**
 * Lets a game take part in changes to accounts. The game's {@code AppListener} implements it. Each
 * call is made inside the transaction of the change, so an exception undoes that.
 */
public interface AccountListener {
  /**
   * The account is being deleted, so remove what the game keeps of the player. The account can
   * still be found. If the player is online, the game hears of their session's end afterwards.
   */
  void deleted(String player);

  /** A player is taking a display name. Throw a {@link io.sgs.records.Refusal} to forbid it. */
  default void renamed(String player, String displayName) {}

  /**
   * Whether the game had a player of this name before it switched from {@code jwt} to {@code
   * accounts}. The server kept no list of those, and asks before it links their token to someone
   * else.
   */
  default boolean hadPlayer(String name) {
    return false;
  }
}
