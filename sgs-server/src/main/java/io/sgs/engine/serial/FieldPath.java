package io.sgs.engine.serial;

import io.sgs.app.ManagedObject;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Finds the shortest chain of fields from a root to an object, such as {@code
 * Player.inventory[3].owner}. It runs only after a failure, so writers need not track where they
 * are.
 */
final class FieldPath {
  private static final int MAX_OBJECTS = 1_000_000;
  private static final int MAX_STEPS_SHOWN = 40;
  private static final int MAX_KEY_CHARS = 40;

  private record Step(@Nullable Step previous, String label, Object value) {}

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Queue<Step> queue = new ArrayDeque<>();

  private FieldPath() {}

  @SuppressWarnings("ReferenceEquality")
  static String find(Object root, Object target) {
    var search = new FieldPath();
    search.add(null, shortName(root.getClass()), root);
    for (Step step = search.queue.poll(); step != null; step = search.queue.poll()) {
      if (step.value() == target) {
        return render(step);
      }
      if (step.value() instanceof Serializable
          && (step.previous() == null || !(step.value() instanceof ManagedObject))) {
        search.expand(step);
      }
    }
    return "A value written by a writeObject, writeExternal or writeReplace method within "
        + shortName(root.getClass());
  }

  private void expand(Step step) {
    Object value = step.value();
    try {
      if (value instanceof Object[] array) {
        addElements(step, Arrays.asList(array));
      } else if (value instanceof AtomicReference<?> holder) {
        add(step, ".get()", holder.get());
      } else if (value instanceof Collection<?> collection && extendsJdkCollection(value)) {
        addElements(step, collection);
      } else if (value instanceof Map<?, ?> map && extendsJdkCollection(value)) {
        addEntries(step, map);
      }
      if (value instanceof SortedMap<?, ?> sorted) {
        add(step, ".comparator()", sorted.comparator());
      } else if (value instanceof SortedSet<?> sorted) {
        add(step, ".comparator()", sorted.comparator());
      } else if (value instanceof PriorityQueue<?> sorted) {
        add(step, ".comparator()", sorted.comparator());
      }
      addFields(step);
    } catch (IllegalAccessException | RuntimeException unsearchable) {
      // The failure being reported matters more; the search goes on along other branches.
    }
  }

  /** Other collections are searched by their fields, as iterating them might load objects. */
  private static boolean extendsJdkCollection(Object value) {
    Class<?> type = value.getClass();
    while (!type.getName().startsWith("java.")) {
      type = type.getSuperclass();
    }
    return Serializable.class.isAssignableFrom(type);
  }

  private void addElements(Step step, Collection<?> elements) {
    int index = 0;
    for (Object element : elements) {
      add(step, "[" + index++ + "]", element);
    }
  }

  private void addEntries(Step step, Map<?, ?> map) {
    int index = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      add(step, ".keySet()[" + index + "]", entry.getKey());
      add(step, valueLabel(entry.getKey(), index++), entry.getValue());
    }
  }

  /** Keys may be players' text, so only a short and plain one is quoted in a message. */
  private static String valueLabel(@Nullable Object key, int index) {
    if (key instanceof String text
        && text.length() <= MAX_KEY_CHARS
        && text.matches("[\\w .:-]*")) {
      return "[\"" + text + "\"]";
    }
    if (key instanceof Enum<?> constant) {
      return "[" + constant.name() + "]";
    }
    return key instanceof Integer || key instanceof Long
        ? "[" + key + "]"
        : ".values()[" + index + "]";
  }

  private void addFields(Step step) throws IllegalAccessException {
    for (Class<?> type = step.value().getClass();
        Serializable.class.isAssignableFrom(type);
        type = type.getSuperclass()) {
      boolean mayWriteTransients =
          step.value() instanceof Externalizable || Hooks.hasWriteObject(type);
      for (Field field : type.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        if (!Modifier.isStatic(modifiers)
            && (mayWriteTransients || !Modifier.isTransient(modifiers))
            && !field.getType().isPrimitive()
            && field.trySetAccessible()) {
          add(step, "." + field.getName(), field.get(step.value()));
        }
      }
    }
  }

  private void add(@Nullable Step previous, String label, @Nullable Object value) {
    if (value != null && seen.size() < MAX_OBJECTS && seen.add(value)) {
      queue.add(new Step(previous, label, value));
    }
  }

  private static String render(Step last) {
    var labels = new ArrayList<String>();
    for (Step step = last; step != null; step = step.previous()) {
      labels.add(step.label());
    }
    Collections.reverse(labels);
    if (labels.size() > MAX_STEPS_SHOWN) {
      labels.subList(MAX_STEPS_SHOWN / 2, labels.size() - MAX_STEPS_SHOWN / 2).clear();
      labels.add(MAX_STEPS_SHOWN / 2, " ... ");
    }
    return String.join("", labels);
  }

  private static String shortName(Class<?> type) {
    String simple = type.getSimpleName();
    return simple.isEmpty()
        ? type.getName().substring(type.getName().lastIndexOf('.') + 1)
        : simple;
  }
}
