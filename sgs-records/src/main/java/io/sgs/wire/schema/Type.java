package io.sgs.wire.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The type of a field, an element or an answer.
 *
 * @param name for a named type, the key of its {@link Definition} in the schema
 * @param of for a list or a map, the type of its values
 */
public record Type(
    Kind kind,
    @JsonSetter(nulls = Nulls.SET) @Nullable String name,
    @JsonSetter(nulls = Nulls.SET) @Nullable Type of,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) @JsonSetter(nulls = Nulls.SET) boolean nullable) {

  /** An {@code INT64} is within what JavaScript holds exactly. */
  public enum Kind {
    BOOLEAN,
    INT8,
    INT16,
    INT32,
    INT64,
    FLOAT32,
    FLOAT64,
    STRING,
    BIG_INTEGER,
    UUID,
    INSTANT,
    LIST,
    MAP,
    NAMED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Type {
    if ((name != null) != (kind == Kind.NAMED)
        || (of != null) != (kind == Kind.LIST || kind == Kind.MAP)) {
      throw new IllegalArgumentException(
          "A named type needs 'name', a list or a map needs 'of', and no other kind has either");
    }
  }

  public static Type of(Kind scalar) {
    return new Type(scalar, null, null, false);
  }

  public static Type named(String name) {
    return new Type(Kind.NAMED, name, null, false);
  }

  public static Type listOf(Type element) {
    return new Type(Kind.LIST, null, element, false);
  }

  public static Type mapOf(Type value) {
    return new Type(Kind.MAP, null, value, false);
  }

  public Type orNull() {
    return new Type(kind, name, of, true);
  }

  Type notNull() {
    return new Type(kind, name, of, false);
  }

  Type element() {
    return requireNonNull(of);
  }

  /** The type in a word or two, for a sentence. */
  String label() {
    return name != null ? name : kind.label() + (of == null ? "" : " of " + of.label());
  }
}
