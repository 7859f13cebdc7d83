/**
 * Brings players together. Start at {@link io.sgs.matchmaking.MatchQueue} and {@link
 * io.sgs.matchmaking.Parties}.
 *
 * <pre>
 * enqueue -> StoredQueue: a ticket, and a note of the change
 *         -[QueueTask, every 40 ms]-> Matchmaker, in memory -> a proposal
 *         -[Claims, a task for each]-> the tickets are removed, and the game is called
 * </pre>
 *
 * <p>The store decides everything. What is in memory only chooses which claims to try, so losing it
 * costs time and never a ticket.
 */
@NullMarked
package io.sgs.matchmaking;

import org.jspecify.annotations.NullMarked;
