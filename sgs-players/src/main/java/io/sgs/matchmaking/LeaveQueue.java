package io.sgs.matchmaking;

import io.sgs.records.Request;

/** The request by which a player calls {@link MatchQueue#cancel}. Every queue declares it. */
public record LeaveQueue() implements Request<Void> {}
