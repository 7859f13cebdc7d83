/**
 * Ranks players by score. Start at {@link io.sgs.leaderboards.Leaderboard}.
 *
 * <pre>
 * submit -> StoredSeason: the player's Place, found by name -> RankTree: every player, in order
 * a season's end -[ResetTask, or whoever comes first]-> a new StoredSeason
 *                -[RewardTask]-> the game's callback
 *                -[DropTask]-> a season that is no longer kept is removed
 * </pre>
 *
 * <p>Everything runs in transactions, and all state is in the store. A server remembers only its
 * build's rules, in {@code LocalBoards}, so that no callback is stored.
 */
@NullMarked
package io.sgs.leaderboards;

import org.jspecify.annotations.NullMarked;
