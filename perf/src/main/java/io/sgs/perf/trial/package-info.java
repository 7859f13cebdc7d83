/**
 * One server under one load, once. A scenario steers a {@link io.sgs.perf.trial.Trial}, which polls
 * the generators and the server on the calling thread. A {@link io.sgs.perf.trial.Sample} leaves
 * each second, and an {@link io.sgs.perf.trial.Outcome} at the end.
 */
@NullMarked
package io.sgs.perf.trial;

import org.jspecify.annotations.NullMarked;
