package io.sgs.wire.rooms;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One field of an entity, an input or an event, as a client learns it.
 *
 * <p>In Java a value is a {@code Boolean}, a {@code Long}, a {@code Double} or a {@code String}. An
 * enum's value is the name of its constant, or null.
 *
 * @param stepsPerUnit what a fixed-point number is multiplied by before it is rounded
 * @param period where a fixed-point number wraps around, as an angle does, or 0
 */
public record FieldSpec(
    String name,
    Type type,
    double min,
    double max,
    double stepsPerUnit,
    double period,
    boolean interpolated,
    List<String> constants) {

  /** The constants are in the order of their codes on the wire. */
  public enum Type {
    BOOLEAN,
    INTEGER,
    FLOAT,
    DOUBLE,
    FIXED,
    ENUM,
    TEXT
  }

  private static final List<Type> TYPES = List.of(Type.values());
  private static final int MAX_EVENT_TEXT_BYTES = 1000;

  public static FieldSpec plain(String name, Type type, List<String> constants) {
    return new FieldSpec(name, type, 0, 0, 1, 0, false, constants);
  }

  public static FieldSpec ranged(String name, Type type, double min, double max) {
    return new FieldSpec(name, type, min, max, 1, 0, false, List.of());
  }

  public static FieldSpec fixed(String name, double perUnit, double period, boolean interpolated) {
    return new FieldSpec(name, Type.FIXED, 0, 0, perUnit, period, interpolated, List.of());
  }

  void describe(PacketWriter out) {
    out.writeText(name).writeByte(TYPES.indexOf(type));
    switch (type) {
      case INTEGER, FLOAT, DOUBLE -> out.writeDouble(min).writeDouble(max);
      case FIXED ->
          out.writeDouble(stepsPerUnit).writeDouble(period).writeByte(interpolated ? 1 : 0);
      case ENUM -> {
        out.writeUnsigned(constants.size());
        constants.forEach(out::writeText);
      }
      case BOOLEAN, TEXT -> {}
    }
  }

  static FieldSpec readDescription(PacketReader in) {
    String name = in.readText();
    Type type = TYPES.get(in.readBelow(TYPES.size()));
    return switch (type) {
      case INTEGER, FLOAT, DOUBLE -> ranged(name, type, in.readDouble(), in.readDouble());
      case FIXED -> fixed(name, in.readDouble(), in.readDouble(), in.readByte() != 0);
      case ENUM -> plain(name, type, in.readList(PacketReader::readText));
      case BOOLEAN, TEXT -> plain(name, type, List.of());
    };
  }

  /** The value for which a whole number stands. For text, that is the empty string. */
  public @Nullable Object valueOf(long number) {
    return switch (type) {
      case BOOLEAN -> number != 0;
      case INTEGER -> number;
      case FLOAT, DOUBLE, FIXED -> number / stepsPerUnit;
      case ENUM -> number < 1 || number > constants.size() ? null : constants.get((int) number - 1);
      case TEXT -> "";
    };
  }

  /** Returns what is wrong with a value of an input or an event, or null if it may be sent. */
  public @Nullable String faultOf(@Nullable Object value) {
    return switch (type) {
      // The comparisons are false for NaN.
      case INTEGER, FLOAT, DOUBLE ->
          value instanceof Number number
                  && number.doubleValue() >= min
                  && number.doubleValue() <= max
              ? null
              : "%s is %s, and must be a number from %s to %s.".formatted(name, value, min, max);
      case BOOLEAN -> value instanceof Boolean ? null : name + " must be true or false.";
      case ENUM ->
          value == null || constants.contains(value)
              ? null
              : "%s is %s, and must be one of %s.".formatted(name, value, constants);
      case FIXED, TEXT -> null;
    };
  }

  /** Writes a value of an input or an event, which has no fault. */
  void write(@Nullable Object value, PacketWriter out) {
    switch (type) {
      case BOOLEAN -> out.writeByte(Boolean.TRUE.equals(value) ? 1 : 0);
      case INTEGER -> out.writeSigned(((Number) requireNonNull(value)).longValue());
      case FLOAT -> out.writeFloat(((Number) requireNonNull(value)).floatValue());
      case DOUBLE, FIXED -> out.writeDouble(((Number) requireNonNull(value)).doubleValue());
      case ENUM -> out.writeUnsigned(value == null ? 0 : constants.indexOf(value) + 1);
      case TEXT -> out.writeText(Objects.toString(value, ""), MAX_EVENT_TEXT_BYTES);
    }
  }

  @Nullable Object read(PacketReader in) {
    return switch (type) {
      case BOOLEAN -> valueOf(in.readBelow(2));
      case INTEGER -> valueOf(in.readSigned());
      case FLOAT -> (double) in.readFloat();
      case DOUBLE, FIXED -> in.readDouble();
      case ENUM -> valueOf(in.readBelow(constants.size() + 1));
      case TEXT -> in.readText();
    };
  }

  /** Returns {@code to - from}, the short way round if this field wraps. */
  public double difference(double from, double to) {
    return period == 0 ? to - from : Math.IEEEremainder(to - from, period);
  }
}
