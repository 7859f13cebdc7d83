package io.sgs.wire.rooms;

import org.jspecify.annotations.Nullable;

/**
 * One entity, as one packet left it.
 *
 * @param jumps changes whenever the entity is not to be interpolated from its earlier state
 * @param values whole numbers as {@code Long}, still in steps, and texts as {@code String}
 */
@SuppressWarnings("ArrayRecordComponent") // The values are never changed.
public record EntityState(int id, Kind kind, boolean owned, int jumps, Object[] values) {
  /** Returns a field's value, as {@link FieldSpec} describes. */
  public @Nullable Object get(int field) {
    return values[field] instanceof Long number
        ? kind.fields().get(field).valueOf(number)
        : values[field];
  }
}
