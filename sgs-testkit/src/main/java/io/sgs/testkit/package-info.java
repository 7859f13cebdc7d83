/**
 * Runs a game in a unit test: the real engine, a store in memory, a clock that moves when told to,
 * and players with no sockets. Start with {@link io.sgs.testkit.TestServer}.
 *
 * <pre>
 * test -[hands over, and waits]-> GameThread -> Simulation -> engine -> PlayerLink -> TestPlayer
 * </pre>
 *
 * Each call returns when all that it set off has run, so the test and the game run at once only if
 * a service has threads of its own.
 */
@NullMarked
package io.sgs.testkit;

import org.jspecify.annotations.NullMarked;
