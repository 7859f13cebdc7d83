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
public record Credential(CredentialKind kind, String name, Instant lastUsed)
    implements Serializable {}
