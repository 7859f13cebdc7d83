/**
 * Real-time rooms: matches that run in memory on a fixed tick, and settle into the durable world. A
 * game extends {@link io.sgs.rooms.Room}, and opens one with {@link io.sgs.rooms.Rooms}. A Java
 * client starts at {@link io.sgs.rooms.client.RoomClient}.
 *
 * <pre>
 * input -&gt; Viewer -&gt; the game's tick -&gt; RunningRoom -&gt; Grid -&gt; Viewer -&gt; state packet
 * </pre>
 *
 * <p>All of that happens on the one thread that has the room. Read {@code RunningRoom} first. A
 * class whose comment says "Stored" is in games' worlds, so its name stays and its fields change
 * only as docs/reference/serialization.md allows.
 */
@NullMarked
package io.sgs.rooms;

import org.jspecify.annotations.NullMarked;
