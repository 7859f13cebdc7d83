package io.sgs.matchmaking;

/** The event that tells a player that their ticket is gone. */
public record LeftQueue(String queue, LeftQueueReason reason) {}
