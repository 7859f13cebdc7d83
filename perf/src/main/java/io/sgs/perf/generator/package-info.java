/**
 * Makes load. A {@link io.sgs.perf.generator.Plan} enters and {@link io.sgs.perf.generator.Tally
 * tallies} leave; read {@link io.sgs.perf.generator.Shard} first.
 *
 * <pre>
 * Generator -> Shard (one thread) -> Client (a script) -> Link (a Transport's connection)
 * </pre>
 *
 * The generator often shares its cores with the server, so over TCP and WebSocket nothing here
 * allocates per message.
 */
@NullMarked
package io.sgs.perf.generator;

import org.jspecify.annotations.NullMarked;
