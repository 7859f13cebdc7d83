/** A player of the example Snowman, for the scenario {@code snowman}. */
@NullMarked
package io.sgs.perf.snowman;

import org.jspecify.annotations.NullMarked;
