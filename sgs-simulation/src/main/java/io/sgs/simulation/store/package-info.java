/**
 * Storage that misbehaves within its contract. A {@link io.sgs.simulation.store.Disk} outlives
 * crashes; each boot opens a {@link io.sgs.simulation.store.LoneStore} or, as a node of a cluster,
 * a {@link io.sgs.simulation.store.NodeStore} on it. Nodes that live at once each open a {@link
 * io.sgs.simulation.store.LiveNodeStore}.
 */
@NullMarked
package io.sgs.simulation.store;

import org.jspecify.annotations.NullMarked;
