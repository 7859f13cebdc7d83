package io.sgs.rooms.client;

/**
 * What one update shows.
 *
 * @param time the moment of the room, in ticks
 * @param packet the number of the newest state packet
 */
record Frame(double time, long packet, SentInputs inputs, long nowNanos) {}
