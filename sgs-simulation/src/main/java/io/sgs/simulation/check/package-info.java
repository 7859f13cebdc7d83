/**
 * Judges a history. It shares no code with the engine: it replays the committed attempts one after
 * another on a model made of plain maps, and compares each answer that game code got, and each
 * frame that a client got, with the model's. A replay that agrees is the serial order that was
 * promised.
 *
 * <p>Start at {@link io.sgs.simulation.check.Checker}. A new promise is a new {@code Rule}.
 */
@NullMarked
package io.sgs.simulation.check;

import org.jspecify.annotations.NullMarked;
