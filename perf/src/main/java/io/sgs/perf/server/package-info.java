/**
 * The server under test, in a JVM of its own. The harness holds a {@link
 * io.sgs.perf.server.ServerProcess}; in the child, {@code ServerMain} hosts SGS or a baseline and
 * reads its {@link io.sgs.perf.server.Gauges}.
 */
@NullMarked
package io.sgs.perf.server;

import org.jspecify.annotations.NullMarked;
