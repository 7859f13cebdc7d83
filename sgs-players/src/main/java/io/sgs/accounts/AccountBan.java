package io.sgs.accounts;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a player from logging in.
 *
 * @param reason what the player is told, in 1 to 500 characters
 * @param end null for a permanent ban
 */
public record AccountBan(String reason, @Nullable Instant end) implements Serializable {}
