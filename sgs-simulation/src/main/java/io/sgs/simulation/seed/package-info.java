/** Every choice of a run comes from its seed, through {@link io.sgs.simulation.seed.Dice}. */
@NullMarked
package io.sgs.simulation.seed;

import org.jspecify.annotations.NullMarked;
