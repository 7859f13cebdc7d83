package io.sgs.leaderboards;

import java.io.Serializable;

/**
 * A player's place in a season when it was read. It can be sent in an answer, an event or a mirror.
 *
 * @param rank counted from 1. No two players share one.
 */
public record Standing(int rank, String player, long score) implements Serializable {}
