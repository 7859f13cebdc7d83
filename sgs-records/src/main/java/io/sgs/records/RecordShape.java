package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sgs.wire.schema.Definition;
import io.sgs.wire.schema.Type;
import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A record is an object of its components. */
final class RecordShape implements Shape {
  private static final ClassValue<RecordShape> SHAPES =
      new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
          return new RecordShape(type);
        }
      };

  /** The zero stands in for a primitive that another version of the game left out. */
  private record Component(String name, Method accessor, Slot slot, @Nullable Object zero) {}

  private final Class<?> type;
  private final Constructor<?> constructor;

  // Found at first use, because a record may contain itself. Two threads find the same.
  private volatile @Nullable List<Component> components;

  private RecordShape(Class<?> type) {
    if (!type.isRecord()) {
      throw new IllegalArgumentException(type.getName() + " cannot be sent. Make it a record.");
    }
    this.type = type;
    try {
      constructor =
          type.getDeclaredConstructor(
              Arrays.stream(type.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new));
    } catch (NoSuchMethodException impossible) {
      throw new LinkageError(type.getName(), impossible);
    }
    constructor.setAccessible(true);
  }

  static RecordShape of(Class<?> type) {
    return SHAPES.get(type);
  }

  /** What it is called on the wire and in TypeScript. */
  String name() {
    return type.getSimpleName();
  }

  List<String> componentNames() {
    return Arrays.stream(type.getRecordComponents()).map(RecordComponent::getName).toList();
  }

  private List<Component> components() {
    List<Component> known = components;
    if (known == null) {
      RecordComponent[] all = type.getRecordComponents();
      KotlinType inKotlin = KotlinType.componentsOf(type);
      known =
          IntStream.range(0, all.length)
              .mapToObj(i -> describe(all[i], inKotlin.argument(i)))
              .toList();
      components = known;
    }
    return known;
  }

  private Component describe(RecordComponent component, KotlinType inKotlin) {
    Method accessor = component.getAccessor();
    accessor.setAccessible(true);
    Class<?> raw = component.getType();
    return new Component(
        component.getName(),
        accessor,
        Slot.of(
            name() + "." + component.getName(),
            component.getAnnotatedType(),
            inKotlin,
            raw.isPrimitive() ? new Annotation[0] : accessor.getAnnotations()),
        Array.get(Array.newInstance(raw, 1), 0));
  }

  @Override
  public ObjectNode toJson(Object value, boolean strict) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    for (Component component : components()) {
      try {
        json.set(component.name, component.slot.toJson(component.accessor.invoke(value), strict));
      } catch (Mismatch mismatch) {
        throw mismatch.inField(component.name);
      } catch (ReflectiveOperationException failure) {
        throw unwrap(failure);
      }
    }
    return json;
  }

  @Override
  public void findNulls(Object value, Set<String> places) {
    for (Component component : components()) {
      try {
        component.slot.findNulls(component.accessor.invoke(value), places);
      } catch (ReflectiveOperationException failure) {
        throw unwrap(failure);
      }
    }
  }

  @Override
  public Object fromJson(JsonNode json, boolean strict) {
    return fromJson(json, strict, null);
  }

  /** The field {@code tag} belongs to a union, and not to the record. */
  Object fromJson(JsonNode json, boolean strict, @Nullable String tag) {
    if (!json.isObject()) {
      throw new Mismatch("must be an object");
    }
    List<Component> all = components();
    var arguments = new Object[all.size()];
    int known = tag == null ? 0 : 1;
    for (int i = 0; i < arguments.length; i++) {
      Component component = all.get(i);
      JsonNode given = json.get(component.name);
      known += given == null ? 0 : 1;
      try {
        Object value = component.slot.fromJson(given, strict);
        arguments[i] = value == null ? component.zero : value;
      } catch (Mismatch mismatch) {
        throw mismatch.inField(component.name);
      }
    }
    if (strict && known < json.size()) {
      throw strangerIn(json, tag);
    }
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException failure) {
      throw unwrap(failure);
    }
  }

  private Mismatch strangerIn(JsonNode json, @Nullable String tag) {
    List<String> names = componentNames();
    String stranger =
        json.properties().stream()
            .map(Map.Entry::getKey)
            .filter(name -> !name.equals(tag) && !names.contains(name))
            .findFirst()
            .orElseThrow();
    return new Mismatch("is not part of " + name()).inField(stranger);
  }

  /** What a record's own code throws, such as a refusal, goes on as it is. */
  private static RuntimeException unwrap(ReflectiveOperationException failure) {
    if (failure.getCause() instanceof Error error) {
      throw error;
    }
    return failure.getCause() instanceof RuntimeException thrown
        ? thrown
        : new IllegalStateException(failure);
  }

  @Override
  public Type describe(Declarations declarations) {
    return declarations.declare(
        type,
        () ->
            new Definition.Struct(
                components().stream()
                    .map(each -> new Definition.Field(each.name, each.slot.describe(declarations)))
                    .toList()));
  }
}
