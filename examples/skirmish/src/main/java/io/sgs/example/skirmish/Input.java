package io.sgs.example.skirmish;

import io.sgs.rooms.Range;

/**
 * What a player does in one tick.
 *
 * @param aim in radians from the x axis. The range leaves room for a client's rounding of pi.
 */
public record Input(
    @Range(min = -1, max = 1) float dx,
    @Range(min = -1, max = 1) float dy,
    @Range(min = -4, max = 4) float aim,
    boolean fire) {}
