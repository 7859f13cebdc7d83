/**
 * The machine that a load runs on: {@link io.sgs.perf.machine.Preflight} checks its limits, and
 * {@link io.sgs.perf.machine.Machine} describes it for the reports. Neither changes a setting.
 */
@NullMarked
package io.sgs.perf.machine;

import org.jspecify.annotations.NullMarked;
