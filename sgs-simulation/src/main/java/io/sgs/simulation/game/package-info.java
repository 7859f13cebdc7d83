/**
 * The workload: a game on the public API whose every callback plays a {@link
 * io.sgs.simulation.game.Turn} of seeded moves, and notes each call with its answer. Only the
 * {@link io.sgs.simulation.game.Recorder} touches the engine. A new kind of move is added in {@link
 * io.sgs.simulation.game.Workload}.
 */
@NullMarked
package io.sgs.simulation.game;

import org.jspecify.annotations.NullMarked;
