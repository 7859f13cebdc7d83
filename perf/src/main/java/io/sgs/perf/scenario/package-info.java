/**
 * The experiments. Each is one file that implements {@link io.sgs.perf.scenario.Scenario}, and
 * {@link io.sgs.perf.scenario.Scenarios} lists them. The other classes are the options and the
 * courses that scenarios share, such as {@code Steady}, {@code Search} and {@code Audit}.
 *
 * <p>A nested game or client may run on another release's server, so a scenario's file must not use
 * the engine's private classes.
 */
@NullMarked
package io.sgs.perf.scenario;

import org.jspecify.annotations.NullMarked;
