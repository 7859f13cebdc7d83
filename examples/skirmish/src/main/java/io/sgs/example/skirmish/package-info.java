/**
 * Skirmish: two teams of two shoot monsters and each other, and keep the loot. Read {@link
 * io.sgs.example.skirmish.Arena} first.
 *
 * <pre>{@code
 * the world, in transactions                  a room, on its tick
 *
 * request -> SkirmishGame -> Lobby -[seat]--> Arena -> Fighter, Horde, Rifle
 *                  \-------> Bags  -[Dropped]-> Arena -> Loot
 *                            Bags <-[Stow]---- Arena
 *                  Lobby, Bags <- MatchListener, once the room has closed
 * }</pre>
 *
 * <p>The room knows nothing of the lobby, so any transaction may open an {@code Arena}.
 */
@NullMarked
package io.sgs.example.skirmish;

import org.jspecify.annotations.NullMarked;
