package io.sgs.engine.serial;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;

/** Prints all that a game can observe of a graph: classes, values, promised order and sharing. */
final class Dump {
  private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
  private final StringBuilder text = new StringBuilder();

  private Dump() {}

  static String of(Object root) {
    var dump = new Dump();
    dump.add(root);
    return dump.text.toString();
  }

  @SuppressWarnings("JavaUtilDate")
  private void add(Object value) {
    if (value == null) {
      text.append("null ");
      return;
    }
    Class<?> type = value.getClass();
    boolean jdk = type.getName().startsWith("java.");
    boolean collection = value instanceof Collection || value instanceof Map;
    boolean printable = value instanceof String || value instanceof Date;
    if (value instanceof Enum
        || value instanceof ObjectReference
        || (jdk && !collection && !printable)) {
      text.append(type.getSimpleName()).append(':').append(value).append(' ');
      return;
    }
    Integer earlier = isEmptyImmutable(value) ? null : seen.putIfAbsent(value, seen.size());
    if (earlier != null) {
      text.append('#').append(earlier).append(' ');
      return;
    }
    text.append(type.getSimpleName()).append("( ");
    if (printable) {
      text.append(value instanceof Date date ? date.getTime() : value);
    } else if (type.isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        add(Array.get(value, i));
      }
    } else if (value instanceof Map<?, ?> map) {
      addEntries(map);
    } else if (value instanceof Collection<?> elements) {
      boolean ordered = !(value instanceof Set) || value instanceof LinkedHashSet;
      (ordered ? elements : sorted(elements, element -> element)).forEach(this::add);
    } else {
      addFields(value);
    }
    text.append(") ");
  }

  private void addEntries(Map<?, ?> map) {
    if (map instanceof LinkedHashMap<?, ?> linked) {
      @SuppressWarnings("unchecked")
      var probe = (Map<Object, Object>) linked.clone();
      probe.put("probe 1", 1);
      probe.put("probe 2", 2);
      probe.put("probe 1", 3);
      text.append(new ArrayList<>(probe.keySet()).get(probe.size() - 1)).append(' ');
    }
    Collection<? extends Map.Entry<?, ?>> entries = map.entrySet();
    if (!(map instanceof LinkedHashMap || map instanceof SortedMap)) {
      entries = sorted(entries, entry -> entry.getKey());
    }
    for (Map.Entry<?, ?> entry : entries) {
      add(entry.getKey());
      add(entry.getValue());
    }
  }

  private void addFields(Object value) {
    for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          text.append(field.getName()).append('=');
          try {
            add(field.get(value));
          } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
          }
        }
      }
    }
  }

  /** The JDK shares some of these and not others, as it pleases. */
  private static boolean isEmptyImmutable(Object value) {
    return value.getClass().getName().matches("java.util.(Immutable)?Collections.*")
        && (value instanceof Map<?, ?> map ? map.isEmpty() : ((Collection<?>) value).isEmpty());
  }

  private static <T> List<T> sorted(Collection<T> items, Function<T, Object> key) {
    return items.stream().sorted(Comparator.comparing(item -> of(key.apply(item)))).toList();
  }
}
