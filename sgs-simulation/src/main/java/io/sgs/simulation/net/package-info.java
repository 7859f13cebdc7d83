/**
 * TCP and event loops, under the real protocol code.
 *
 * <pre>
 * client &lt;-&gt; Connection (two Pipes) &lt;-&gt; PipeChannel, on a SteppedLoop &lt;-&gt; DarkstarProtocol
 * </pre>
 *
 * Read {@link io.sgs.simulation.net.Port} first.
 */
@NullMarked
package io.sgs.simulation.net;

import org.jspecify.annotations.NullMarked;
