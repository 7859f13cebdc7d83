package io.sgs.accounts;

import java.io.Serializable;
import java.time.Instant;

/**
 * One way to log in to an account.
 *
 * @param name the login name of a password, the player's name by a provider's token, or a digest of
 *     a device's secret
 * @param lastUsed the time of its last login, or else of its linking
 */
public record Credential(Kind kind, String name, Instant lastUsed) implements Serializable {
  /** What a player shows. */
  public enum Kind {
    /** A random secret that a device keeps: a guest's, or that of a player who stays logged in. */
    DEVICE,
    /** A login name and a password. An account has at most one. */
    PASSWORD,
    /** A JSON Web Token from an identity provider. */
    PROVIDER
  }
}
