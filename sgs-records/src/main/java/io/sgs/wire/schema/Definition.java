package io.sgs.wire.schema;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a named type is made of. Its members are in the order of the game's source. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "record", value = Definition.Struct.class),
  @JsonSubTypes.Type(name = "enum", value = Definition.Enumeration.class),
  @JsonSubTypes.Type(name = "union", value = Definition.Union.class)
})
public sealed interface Definition {
  /** The types of its members. */
  Stream<Type> parts();

  /** An object of fields. */
  record Struct(List<Field> fields) implements Definition {
    @Override
    public Stream<Type> parts() {
      return fields.stream().map(Field::type);
    }
  }

  /** One of some strings. */
  record Enumeration(List<String> constants) implements Definition {
    @Override
    public Stream<Type> parts() {
      return Stream.empty();
    }
  }

  /** An object whose field {@code type} is the name of its case. */
  record Union(List<Case> cases) implements Definition {
    @Override
    public Stream<Type> parts() {
      return cases.stream().map(Case::body).filter(Objects::nonNull);
    }
  }

  record Field(String name, Type type) {}

  /** The body names the record that has the case's fields, unless it has none. */
  record Case(String name, @JsonSetter(nulls = Nulls.SET) @Nullable Type body) {}
}
