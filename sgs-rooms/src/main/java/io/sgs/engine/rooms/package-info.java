/**
 * Keeps rooms durable, runs their ticks, and carries their packets. It knows a room only as a
 * {@link io.sgs.engine.rooms.RoomState}; what happens inside a tick is in {@code io.sgs.rooms}.
 *
 * <pre>
 * transaction -[worker]-&gt; RoomStore -[effect]-&gt; RoomRun &lt;-[event loop]- RoomLink &lt;- socket
 *                                                  | [room thread, from Ticker]
 * NextTask &lt;-[worker]- SaveCheckpoint &lt;------------'
 * </pre>
 *
 * <p>In a cluster, {@code Placement} and {@code Assignments} give each room one node, a {@code
 * Notice} stands in for an effect on another node, and {@code Invitations} brings players to their
 * room.
 *
 * <p>Read {@code RoomHost} first. A class whose comment says "Stored" is in games' worlds, so its
 * name stays and its fields change only as docs/reference/serialization.md allows.
 */
@NullMarked
package io.sgs.engine.rooms;

import org.jspecify.annotations.NullMarked;
