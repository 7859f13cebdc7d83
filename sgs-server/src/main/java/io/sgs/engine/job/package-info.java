/**
 * Durable work outside transactions. Each job is a box and a {@link io.sgs.engine.job.JobEntry} in
 * an index by queue and due time. Only those that are running are in memory.
 *
 * <pre>
 * JobManager -[commit]-> the index -[job dispatcher]-> JobRun:
 *     read the job -[worker]-> call it -[job pool]-> record the outcome -[worker]
 * </pre>
 *
 * Read {@link io.sgs.engine.job.JobRun} first.
 */
@NullMarked
package io.sgs.engine.job;

import org.jspecify.annotations.NullMarked;
