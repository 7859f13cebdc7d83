package io.sgs.rooms.client;

import io.sgs.wire.rooms.EntityState;
import io.sgs.wire.rooms.FieldSpec;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Shows an entity that the player owns as their inputs will leave it. Each packet sets it to the
 * server's state, and the inputs that the server has not used are applied again. Where that
 * disagrees with what was shown, the difference fades, so a correction is no jump.
 */
final class Prediction<E> {
  private static final double FADE_NANOS = 100e6;

  private final E entity;
  private final ObjectBinding<E> binding;
  private final BiConsumer<E, Record> step;

  /** The places of the interpolated fields. The arrays below have an element for each. */
  private final int[] smooth;

  private final double[] current;
  private final double[] lastMove;
  private final double[] error;
  private int jumps = -1;
  private long shownNanos;

  Prediction(E entity, ObjectBinding<E> binding, BiConsumer<E, Record> step, long nowNanos) {
    this.entity = entity;
    this.binding = binding;
    this.step = step;
    List<FieldSpec> fields = binding.kind.fields();
    smooth = IntStream.range(0, fields.size()).filter(i -> fields.get(i).interpolated()).toArray();
    current = new double[smooth.length];
    lastMove = new double[smooth.length];
    error = new double[smooth.length];
    shownNanos = nowNanos;
  }

  void reconcile(EntityState state, List<Record> unused) {
    binding.setAll(entity, state::get);
    unused.forEach(input -> step.accept(entity, input));
    for (int i = 0; i < smooth.length; i++) {
      double correction = takeCurrent(i);
      error[i] = state.jumps() == jumps ? error[i] - correction : 0;
    }
    jumps = state.jumps();
  }

  void apply(Record input) {
    for (int i = 0; i < smooth.length; i++) {
      binding.set(entity, smooth[i], current[i]);
    }
    step.accept(entity, input);
    for (int i = 0; i < smooth.length; i++) {
      lastMove[i] = takeCurrent(i);
    }
  }

  /** Reads a field from the entity, and returns by how much it has changed. */
  private double takeCurrent(int i) {
    double before = current[i];
    current[i] = binding.getNumber(entity, smooth[i]);
    return binding.kind.fields().get(smooth[i]).difference(before, current[i]);
  }

  /** {@code progress} says how much of the last input's tick has passed, from 0 to 1. */
  void show(double progress, long nowNanos) {
    double fade = Math.exp((shownNanos - nowNanos) / FADE_NANOS);
    shownNanos = nowNanos;
    for (int i = 0; i < smooth.length; i++) {
      error[i] *= fade;
      binding.set(entity, smooth[i], current[i] - (1 - progress) * lastMove[i] + error[i]);
    }
  }
}
