/**
 * What a run leaves for the checker: plain values, in the order in which they happened. Nothing
 * here knows the engine. Start at {@link io.sgs.simulation.history.Entry}.
 */
@NullMarked
package io.sgs.simulation.history;

import org.jspecify.annotations.NullMarked;
