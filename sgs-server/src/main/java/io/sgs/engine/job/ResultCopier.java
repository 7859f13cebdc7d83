package io.sgs.engine.job;

import com.google.common.base.Defaults;
import io.sgs.app.ObjectIOException;
import io.sgs.engine.serial.Constructors;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.txn.Transaction;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies a job's result or exception from the build that made it into the classes of a later one.
 *
 * <p>What is serializable passes through the two serializers, and so follows the rules for stored
 * objects. A result need not be serializable, so the rest is copied field by field, by name.
 * Objects of the JDK and of services are shared as they are, except for collections of the game's
 * objects.
 */
final class ResultCopier {
  private final Serializer earlier;
  private final Transaction txn;
  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

  ResultCopier(Serializer earlier, Transaction txn) {
    this.earlier = earlier;
    this.txn = txn;
  }

  @Nullable Object copy(@Nullable Object value) {
    if (value == null || copies.containsKey(value)) {
      return copies.get(value);
    }
    copies.put(value, value);
    Object copy;
    try {
      copy = isReplaced(value.getClass()) ? copyOwn(value) : copyContainer(value);
    } catch (ReflectiveOperationException
        | IllegalArgumentException
        | InaccessibleObjectException unfit) {
      if (value instanceof Throwable) {
        return value; // A callback can still log an exception whose class has gone.
      }
      throw new ObjectIOException(
          "A job returned a %s, which the build that was reloaded meanwhile cannot take.  The job runs again."
              .formatted(value.getClass().getName()),
          unfit,
          false);
    }
    copies.put(value, copy);
    return copy;
  }

  private boolean isReplaced(Class<?> type) {
    try {
      return type.getClassLoader() == earlier.classLoader()
          && txn.serializer().successorOf(type) != type;
    } catch (ClassNotFoundException removed) {
      return true;
    }
  }

  private Object copyOwn(Object value) throws ReflectiveOperationException {
    Object stored = copyAsStored(value);
    if (stored != null) {
      return stored;
    }
    Class<?> type = txn.serializer().successorOf(value.getClass());
    if (value instanceof Object[] array) {
      return copyInto((Object[]) Array.newInstance(type.getComponentType(), array.length), array);
    }
    Map<String, Field> before = fieldsOf(value.getClass());
    if (type.isRecord()) {
      var components = new ArrayList<@Nullable Object>();
      for (RecordComponent component : type.getRecordComponents()) {
        Field field = before.get(component.getName());
        components.add(
            field != null ? copy(field.get(value)) : Defaults.defaultValue(component.getType()));
      }
      return Constructors.forCopying(type).newInstance(components.toArray());
    }
    Object copy = Constructors.forCopying(type).newInstance();
    copies.put(value, copy);
    for (Field field : fieldsOf(type).values()) {
      Field source = before.get(field.getName());
      if (source != null) {
        field.set(copy, copy(source.get(value)));
      }
    }
    return copy;
  }

  /** Returns null unless the value, and all that it holds, is serializable. */
  private @Nullable Object copyAsStored(Object value) {
    try {
      return value instanceof Serializable
          ? txn.serializer().read(earlier.write(value, txn), txn).root()
          : null;
    } catch (ObjectIOException partlyUnserializable) {
      return null;
    }
  }

  private Object copyContainer(Object value) {
    Object copy = copyElements(value);
    // Only the serializers can keep the container's own class, such as TreeMap.
    return copy == value ? value : Objects.requireNonNullElse(copyAsStored(value), copy);
  }

  private Object copyElements(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.map(this::copy);
    } else if (value instanceof Map.Entry<?, ?> entry
        && changes(Arrays.asList(entry.getKey(), entry.getValue()))) {
      return new AbstractMap.SimpleEntry<>(copy(entry.getKey()), copy(entry.getValue()));
    } else if (value instanceof Object[] array && changes(Arrays.asList(array))) {
      return copyInto(array.clone(), array);
    } else if (value instanceof Collection<?> all && changes(all)) {
      Collection<@Nullable Object> copy =
          all instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
      all.forEach(element -> copy.add(copy(element)));
      return copy;
    } else if (value instanceof Map<?, ?> map && (changes(map.keySet()) || changes(map.values()))) {
      var copy = new LinkedHashMap<@Nullable Object, @Nullable Object>();
      map.forEach((key, element) -> copy.put(copy(key), copy(element)));
      return copy;
    }
    return value;
  }

  private boolean changes(Collection<?> elements) {
    return elements.stream().anyMatch(element -> copy(element) != element);
  }

  private Object[] copyInto(@Nullable Object[] copy, Object[] array) {
    Arrays.setAll(copy, i -> copy(array[i]));
    return copy;
  }

  private static Map<String, Field> fieldsOf(Class<?> type) {
    var fields = new HashMap<String, Field>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          fields.putIfAbsent(field.getName(), field);
        }
      }
    }
    return fields;
  }
}
