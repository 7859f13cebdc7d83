/**
 * JMH benchmarks, run by {@code bin/sgs bench}. Each class measures its own baseline too. Those
 * that need players play the harness's games in a {@code RunningGame}.
 */
@NullMarked
package io.sgs.perf.bench;

import org.jspecify.annotations.NullMarked;
