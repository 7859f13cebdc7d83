/**
 * Skirmish: two teams of two shoot monsters and each other, and keep the loot. Read {@link
 * io.sgs.example.skirmish.Arena} first.
 *
 * <pre>{@code
 * the world, in transactions                       a room, on its tick
 *
 * Play -> Doubles, the queue -> Matches -[seat]--> Arena -> Fighter, Horde, Rifle
 * Drop -----------------------> Bags -[Dropped]--> Arena -> Loot
 * Sell, Buy -> Market <-------> Bags <-[Stow]----- Arena
 *                     Ranks, Profile <-[Outcome]-- Arena
 *                       Lineup, Bags <- MatchListener, once the room has closed
 * }</pre>
 *
 * <p>{@code SkirmishGame} lists the requests. The room knows nothing of accounts or the queue, so
 * any transaction may open an {@code Arena}.
 */
@NullMarked
package io.sgs.example.skirmish;

import org.jspecify.annotations.NullMarked;
