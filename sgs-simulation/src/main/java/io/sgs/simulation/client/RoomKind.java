package io.sgs.simulation.client;

import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A kind of entity, input or event, as a welcome describes it.
 *
 * @param byName the fields' places, in the order of their names
 */
record RoomKind(String name, List<RoomKind.Field> fields, List<Integer> byName) {
  /** In the order of their numbers. */
  enum Type {
    BOOLEAN,
    INTEGER,
    FLOAT,
    DOUBLE,
    FIXED,
    ENUM,
    TEXT
  }

  record Field(String name, Type type, double stepsPerUnit, List<String> constants) {
    static Field read(ByteBuffer in) {
      String name = RoomNumbers.text(in);
      Type type = List.of(Type.values()).get(in.get());
      double stepsPerUnit = type == Type.FIXED ? in.getDouble() : 1;
      int unused =
          switch (type) {
            case INTEGER, FLOAT, DOUBLE -> 2 * Double.BYTES;
            case FIXED -> Double.BYTES + 1;
            default -> 0;
          };
      in.position(in.position() + unused);
      List<String> constants =
          type == Type.ENUM ? RoomNumbers.list(in, () -> RoomNumbers.text(in)) : List.of();
      return new Field(name, type, stepsPerUnit, constants);
    }

    /** In state, a value is a text or a whole number. */
    Object meaningOf(Object value) {
      if (!(value instanceof Long number)) {
        return value;
      }
      return switch (type) {
        case BOOLEAN -> number != 0;
        case FIXED -> number / stepsPerUnit;
        case ENUM -> number == 0 ? "null" : constants.get(number.intValue() - 1);
        default -> number;
      };
    }
  }

  static RoomKind read(ByteBuffer in) {
    String name = RoomNumbers.text(in);
    List<Field> fields = RoomNumbers.list(in, () -> Field.read(in));
    return new RoomKind(
        name,
        fields,
        IntStream.range(0, fields.size())
            .boxed()
            .sorted(Comparator.comparing(place -> fields.get(place).name))
            .toList());
  }

  List<Object> zeros() {
    return fields.stream().<Object>map(field -> field.type == Type.TEXT ? "" : 0L).toList();
  }

  int placeOf(String fieldName) {
    return fields.stream().map(Field::name).toList().indexOf(fieldName);
  }

  /** Describes an entity as the simulated game does, such as "Flag raised=true". */
  String describe(List<Object> values) {
    var text = new StringBuilder(name);
    for (int place : byName) {
      Field field = fields.get(place);
      text.append(' ').append(field.name).append('=').append(field.meaningOf(values.get(place)));
    }
    return text.toString();
  }
}
