/**
 * The parts of {@link io.sgs.simulation.ClusterSimulation}, in which several nodes live at once and
 * contend for rooms. Read {@link io.sgs.simulation.cluster.RoomChecker} first.
 *
 * <pre>
 * LootWorld -[a message]-&gt; LootRoom -[a task]-&gt; RoomJournal    checked when the room closes
 *                             '-[each tick and checkpoint]-&gt; RoomChecker    checked at once
 * </pre>
 */
@NullMarked
package io.sgs.simulation.cluster;

import org.jspecify.annotations.NullMarked;
