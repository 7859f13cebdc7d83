package io.sgs.matchmaking;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a waiting player's mirror of {@link MatchQueue#STATUS} has under the queue's name. It is a
 * second or more old.
 *
 * @param waiting how many players are in the queue
 * @param typicalWaitSeconds an average over recent matches, or null if there have been none
 */
public record QueueStatus(int waiting, @Nullable Integer typicalWaitSeconds)
    implements Serializable {}
