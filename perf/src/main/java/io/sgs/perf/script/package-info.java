/**
 * The clients that scenarios share or build on: {@link io.sgs.perf.script.RawClient} and {@link
 * io.sgs.perf.script.TypedClient} for requests, {@link io.sgs.perf.script.TickedClient} for
 * periodic tasks, {@link io.sgs.perf.script.MatchClient} for rooms, and {@link
 * io.sgs.perf.script.TurnTaker} for sessions that resume. {@link io.sgs.perf.script.Scripts} makes
 * a client from the name of its class.
 */
@NullMarked
package io.sgs.perf.script;

import org.jspecify.annotations.NullMarked;
