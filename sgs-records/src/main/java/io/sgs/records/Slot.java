package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place for a value: a component, an element or an answer. It knows whether null may be there.
 */
record Slot(Shape shape, boolean nullable) {
  /**
   * The slot for a declared type.
   *
   * @throws IllegalArgumentException if the type cannot travel
   */
  static Slot of(AnnotatedType type, Annotation... more) {
    boolean nullable =
        Stream.concat(Arrays.stream(type.getAnnotations()), Arrays.stream(more))
            .anyMatch(mark -> mark.annotationType().getSimpleName().equals("Nullable"));
    return new Slot(shapeOf(type), nullable);
  }

  private static Shape shapeOf(AnnotatedType type) {
    if (type instanceof AnnotatedParameterizedType generic) {
      var raw = ((ParameterizedType) generic.getType()).getRawType();
      AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
      if (raw == List.class) {
        return new ListShape(of(arguments[0]));
      }
      if (raw == Map.class && arguments[0].getType() == String.class) {
        return new MapShape(of(arguments[1]));
      }
    } else if (type.getType() instanceof Class<?> plain) {
      Shape scalar = Scalar.of(plain);
      if (scalar != null) {
        return scalar;
      }
      if (plain.isEnum()) {
        return new EnumShape(plain);
      }
      if (plain.isRecord()) {
        return RecordShape.of(plain);
      }
      if (plain.isInterface() && plain.isSealed()) {
        return UnionShape.of(plain);
      }
    }
    throw new IllegalArgumentException(
        "%s cannot be sent. Use a number, boolean, String, enum, UUID, Instant, BigInteger, record, sealed interface of records, List, or Map with String keys."
            .formatted(type.getType().getTypeName()));
  }

  JsonNode toJson(@Nullable Object value, boolean strict) {
    if (value != null) {
      return shape.toJson(value, strict);
    }
    if (strict && !nullable) {
      throw new Mismatch("is null. Give it a value, or mark it @Nullable");
    }
    return NullNode.getInstance();
  }

  /** A missing value counts as null. */
  @Nullable Object fromJson(@Nullable JsonNode json, boolean strict) {
    if (json != null && !json.isNull()) {
      return shape.fromJson(json, strict);
    }
    if (strict && !nullable) {
      throw new Mismatch(json == null ? "is missing" : "must not be null");
    }
    return null;
  }

  String typeScript(Declarations declarations) {
    return shape.typeScript(declarations) + (nullable ? " | null" : "");
  }
}
