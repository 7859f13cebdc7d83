package io.sgs.accounts;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ManagerNotFoundException;
import io.sgs.records.Feature;
import io.sgs.records.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * The accounts of a server that has {@code sgs.app.authenticators=accounts}. A player is known by
 * an id, which is the name of their sessions.
 *
 * <p>Each call is part of the current transaction. One that cannot be done changes nothing, and
 * throws a {@link Refusal} whose message a player may read. Its code is {@code no_account} for an
 * unknown player, {@code busy} if too many hashes are waiting, or one that the method names.
 *
 * <p>A call that takes a password or a token has another thread do the slow part. Meanwhile the
 * transaction is rolled back, and it then runs again, so it must pass the same text each time.
 */
public interface Accounts {
  /** The {@linkplain AccountRequests requests} by which players manage their own accounts. */
  Feature REQUESTS = new AccountHandlers();

  /**
   * Returns this server's accounts.
   *
   * @throws ManagerNotFoundException if it has another authenticator
   */
  static Accounts get() {
    try {
      return AppContext.getManager(Accounts.class);
    } catch (ManagerNotFoundException off) {
      throw new ManagerNotFoundException(
          "This server has no accounts. Set sgs.app.authenticators=accounts.", off);
    }
  }

  /** Returns the account with this id, or null. */
  @Nullable Account find(String player);

  /** Returns the account whose display name is this one or looks like it, or null. */
  @Nullable Account findByDisplayName(String displayName);

  /** Returns the account that logs in with exactly this name and a password, or null. */
  @Nullable Account findByLoginName(String loginName);

  /** Returns a player's display name, or their id if they have no account. */
  String displayName(String player);

  /**
   * Creates an account with no credential, as for a player who comes from another server. Logins
   * create their own. It refuses with {@code taken} or {@code bad_name}.
   *
   * @param player an id of 1 to 255 characters
   */
  void create(String player);

  /** Changes a display name. It refuses with {@code taken} or {@code bad_name}. */
  void setDisplayName(String player, String displayName);

  /**
   * Links a login name and a password. It refuses with {@code taken}, {@code bad_name}, {@code
   * bad_password} or {@code already_registered}.
   */
  void register(String player, String loginName, String password);

  /**
   * Proves that a session's player knows their password. It refuses with {@code wrong_password},
   * {@code too_many} or {@code not_registered}. A wrong password counts as one at a login does.
   */
  void checkPassword(ClientSession session, String password);

  /** Replaces a password. It refuses with {@code bad_password} or {@code not_registered}. */
  void setPassword(String player, String password);

  /**
   * Returns a code for {@link #resetPassword}, for the game to send to the player. It works once,
   * for 15 minutes, and replaces any earlier one. It refuses with {@code not_registered}.
   */
  String newResetCode(String player);

  /**
   * Sets the password of the code's account, unlinks its devices, and ends its session, unless that
   * is the one that asks. It refuses with {@code bad_code} or {@code bad_password}.
   *
   * @return the player's id
   */
  String resetPassword(String code, String password);

  /**
   * Links the user that a token names, by the settings of {@code sgs.auth.jwt}. It refuses with
   * {@code taken}, {@code bad_token} or {@code too_many}.
   */
  void linkProvider(String player, String jwt);

  /**
   * Lets a device log in by a secret. Past 20 devices, the one that has been unused longest is
   * unlinked. It refuses with {@code taken} or {@code bad_secret}.
   *
   * @param secret 32 to 256 random characters
   */
  void linkDevice(String player, String secret);

  /**
   * Removes a credential, if it is linked. A session that has logged in by it goes on. It refuses
   * with {@code last_credential}.
   *
   * @param name as in {@link Credential#name}
   */
  void unlink(String player, CredentialKind kind, String name);

  /**
   * As {@link #unlink}, for the device with this secret. It refuses with {@code taken} if that is
   * another player's.
   */
  void unlinkDevice(String player, String secret);

  /**
   * As {@link #unlink}, for all devices.
   *
   * @param exceptSecret the secret of a device to keep, or null
   */
  void unlinkDevices(String player, @Nullable String exceptSecret);

  /**
   * Ends a player's session, and refuses their logins until the ban ends. It replaces any earlier
   * ban, and refuses with {@code bad_ban} if the reason does not fit or the end has passed.
   */
  void ban(String player, AccountBan ban);

  /** Lifts a player's ban, if there is one. */
  void unban(String player);

  /**
   * Calls {@link AccountListener#deleted}, ends the player's session, and frees all their names.
   */
  void delete(String player);
}
