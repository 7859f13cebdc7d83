/**
 * Generators in other processes. A {@link io.sgs.perf.drone.Drone} listens; the harness reaches it
 * as a {@link io.sgs.perf.drone.RemoteGenerator}. Each connection proves that it holds the token,
 * then steers one generator with JSON messages, until it closes.
 */
@NullMarked
package io.sgs.perf.drone;

import org.jspecify.annotations.NullMarked;
