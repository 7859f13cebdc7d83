/**
 * The experiments. {@link io.sgs.perf.scenario.Scenario} lists them, each with its game, its
 * clients' script, its defaults, and the course that it steers a trial through.
 */
@NullMarked
package io.sgs.perf.scenario;

import org.jspecify.annotations.NullMarked;
