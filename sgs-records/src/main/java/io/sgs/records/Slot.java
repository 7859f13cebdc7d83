package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.sgs.wire.schema.Type;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place for a value: a component, an element or an answer. It knows whether null may be there.
 *
 * @param place the component or answer that it is, or is part of, such as {@code Walker.skin}
 */
record Slot(String place, Shape shape, boolean nullable) {
  /**
   * The slot for a declared type.
   *
   * @throws IllegalArgumentException if the type cannot travel
   */
  static Slot of(String place, AnnotatedType type, KotlinType inKotlin, Annotation... more) {
    try {
      return within(place, type, inKotlin, more);
    } catch (IllegalArgumentException unfit) {
      throw new IllegalArgumentException("In " + place + ", " + unfit.getMessage(), unfit);
    }
  }

  private static Slot within(
      String place, AnnotatedType declared, KotlinType inKotlin, Annotation... more) {
    AnnotatedType type = upperBound(declared);
    boolean nullable =
        Stream.of(declared.getAnnotations(), type.getAnnotations(), more)
            .flatMap(Arrays::stream)
            .anyMatch(mark -> mark.annotationType().getSimpleName().equals("Nullable"));
    return new Slot(place, shapeOf(place, type, inKotlin), nullable || inKotlin.nullable());
  }

  /** Kotlin compiles {@code Request<List<T>>} as {@code Request<List<? extends T>>}. */
  private static AnnotatedType upperBound(AnnotatedType type) {
    return type instanceof AnnotatedWildcardType wildcard
            && wildcard.getAnnotatedLowerBounds().length == 0
        ? wildcard.getAnnotatedUpperBounds()[0]
        : type;
  }

  private static Shape shapeOf(String place, AnnotatedType type, KotlinType inKotlin) {
    if (type instanceof AnnotatedParameterizedType generic) {
      var raw = ((ParameterizedType) generic.getType()).getRawType();
      AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
      if (raw == List.class) {
        return new ListShape(within(place, arguments[0], inKotlin.argument(0)));
      }
      if (raw == Map.class && upperBound(arguments[0]).getType() == String.class) {
        return new MapShape(within(place, arguments[1], inKotlin.argument(1)));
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
      throw new Mismatch(
          "is null, which %s does not allow. Give it a value, or mark it @Nullable. For entries that were stored without it, give it a default in the record's constructor"
              .formatted(place));
    }
    return NullNode.getInstance();
  }

  void findNulls(@Nullable Object value, Set<String> places) {
    if (value != null) {
      shape.findNulls(value, places);
    } else if (!nullable) {
      places.add(place);
    }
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

  Type describe(Declarations declarations) {
    Type type = shape.describe(declarations);
    return nullable ? type.orNull() : type;
  }
}
