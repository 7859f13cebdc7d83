/**
 * Runs the real engine on one thread, where one seed chooses the workload, the order of all steps
 * and the faults, and then checks what happened. No game depends on this module.
 *
 * <pre>
 * client -&gt; net -&gt; the engine -&gt; store      all stepped by time, as seed chooses
 *    |                game         |
 *    +----------&gt; history &lt;--------+ --&gt; check
 * </pre>
 *
 * Read {@link io.sgs.simulation.Simulation} first. It has one live server at a time, and {@link
 * io.sgs.simulation.ClusterSimulation} has several.
 */
@NullMarked
package io.sgs.simulation;

import org.jspecify.annotations.NullMarked;
