package io.sgs.matchmaking;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;

/**
 * A player's or a party's place in a queue.
 *
 * @param players a party's leader comes first
 * @param details what the game gave to {@link MatchQueue#enqueue}
 * @param since when it joined the queue
 */
public record Ticket<T extends Record & Serializable>(
    List<String> players, T details, Instant since) implements Serializable {}
