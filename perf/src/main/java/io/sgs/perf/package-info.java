/**
 * The commands {@code sgs load} and {@code sgs bench}. Read {@code Run} first.
 *
 * <pre>
 * LoadOptions -> Contender -> Run -> scenario -> trial -> report
 *                                                  |-> generator, script, drone (the clients)
 *                                                  '-> server, game, rooms, baseline (another JVM)
 * </pre>
 *
 * Nothing under this package is public API; {@code io.sgs.bot} is.
 */
@NullMarked
package io.sgs.perf;

import org.jspecify.annotations.NullMarked;
