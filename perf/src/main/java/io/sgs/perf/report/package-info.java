/**
 * What a run shows and leaves behind. Samples go to the {@link io.sgs.perf.report.LiveView} and the
 * CSV as they come. At the end, a {@link io.sgs.perf.report.Summary} is printed, and written as
 * JSON and as a page.
 */
@NullMarked
package io.sgs.perf.report;

import org.jspecify.annotations.NullMarked;
