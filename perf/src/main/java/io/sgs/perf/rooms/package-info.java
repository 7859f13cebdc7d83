/**
 * The games of the scenarios {@code rooms}, {@code matches} and {@code plaza}. Read {@link
 * io.sgs.perf.rooms.RoomGame} first. Their clients extend {@code io.sgs.perf.script.MatchClient}.
 *
 * <p>They are apart from {@code io.sgs.perf.game} because they ask the engine when a room's ticks
 * are due, so another release must run its own.
 */
@NullMarked
package io.sgs.perf.rooms;

import org.jspecify.annotations.NullMarked;
