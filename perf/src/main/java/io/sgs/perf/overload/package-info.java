/**
 * Abuses a real server while bystanders play on it. Start at {@code Case}, which lists the abuses;
 * an {@code OverloadTrial} runs each, and judges the bystanders, the log and the recovery.
 */
@NullMarked
package io.sgs.perf.overload;

import org.jspecify.annotations.NullMarked;
