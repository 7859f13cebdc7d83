package io.sgs.rooms.client;

import static java.util.Objects.requireNonNull;

import io.sgs.wire.rooms.EntityState;
import io.sgs.wire.rooms.FieldSpec;
import io.sgs.wire.rooms.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The states of one entity that have yet to be shown, oldest first. */
final class Timeline {
  /** A null state means that the entity is out of view from this tick on. */
  record Sample(long tick, @Nullable EntityState state) {}

  final Kind kind;
  private final List<Sample> samples = new ArrayList<>(4);

  Timeline(Kind kind) {
    this.kind = kind;
  }

  /** {@code unchangedUntil} is the last tick at which the entity is known not to have changed. */
  void add(long tick, @Nullable EntityState state, long unchangedUntil) {
    if (!samples.isEmpty() && last().tick < unchangedUntil) {
      samples.add(new Sample(unchangedUntil, last().state));
    }
    samples.add(new Sample(tick, state));
  }

  private Sample last() {
    return samples.get(samples.size() - 1);
  }

  @Nullable EntityState latest() {
    return last().state;
  }

  /**
   * Forgets what is past, and returns the state at a time, or null if the entity is not in view.
   */
  @Nullable EntityState advanceTo(double time) {
    int passed = 0;
    while (passed + 1 < samples.size() && samples.get(passed + 1).tick <= time) {
      passed++;
    }
    samples.subList(0, passed).clear();
    return samples.get(0).tick <= time ? samples.get(0).state : null;
  }

  boolean hasEndedBy(double time) {
    return latest() == null && last().tick <= time;
  }

  /** Returns a field at the time that was last given to {@link #advanceTo}, when it is in view. */
  @Nullable Object valueAt(double time, int field) {
    Sample before = samples.get(0);
    EntityState from = requireNonNull(before.state);
    EntityState to = samples.size() > 1 ? samples.get(1).state : null;
    FieldSpec spec = kind.fields().get(field);
    Object value = from.get(field);
    if (!spec.interpolated() || to == null || to.jumps() != from.jumps()) {
      return value;
    }
    double start = (Double) requireNonNull(value);
    double fraction = (time - before.tick) / (samples.get(1).tick - before.tick);
    return start + fraction * spec.difference(start, (Double) requireNonNull(to.get(field)));
  }
}
