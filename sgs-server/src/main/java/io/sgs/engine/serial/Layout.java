package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.Externalizable;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fast form's plan for a class: its stored fields, superclass first, in java.io's order. */
final class Layout {
  /**
   * One stored value.
   *
   * @param code the first letter of its type's JVM descriptor
   * @param field null if the class no longer has it
   * @param argument for a record, its place among the constructor's arguments
   */
  record Slot(char code, @Nullable Field field, int argument) {}

  final Slot[] slots;
  final Constructor<?> constructor;

  /** For a record, the arguments that stand for components with nothing stored. */
  final @Nullable Object @Nullable [] defaults;

  /** Whether every stored field is final. */
  final boolean allFinal;

  /** As {@link LocalClass#singleton}. */
  final @Nullable Field singleton;

  private Layout(List<Slot> slots, Constructor<?> constructor, @Nullable Field singleton) {
    this.singleton = singleton;
    this.slots = slots.toArray(Slot[]::new);
    this.constructor = constructor;
    allFinal =
        slots.stream()
            .allMatch(slot -> slot.field != null && Modifier.isFinal(slot.field.getModifiers()));
    defaults =
        constructor.getDeclaringClass().isRecord()
            ? Arrays.stream(constructor.getParameterTypes()).map(Layout::zero).toArray()
            : null;
  }

  /** Null unless copying its fields is all that java.io would do with the class. */
  static @Nullable Layout of(Class<?> type, Constructor<?> constructor, @Nullable Field singleton) {
    if (Externalizable.class.isAssignableFrom(type)
        || Proxy.isProxyClass(type)
        || Modifier.isAbstract(type.getModifiers())
        || (type.isRecord() && !constructor.trySetAccessible())) {
      return null;
    }
    var slots = new ArrayList<Slot>();
    return addSlots(type, slots) ? new Layout(slots, constructor, singleton) : null;
  }

  /**
   * The plan for reading an older shape of the class. Null, which leaves the ruling to java.io, if
   * more has happened than fields coming and going.
   */
  @Nullable Layout forShape(
      Class<?> type, ClassDescription description, @Nullable StoredClass parent) {
    var stored = new ArrayList<Slot>();
    return addStoredSlots(type, description, parent, stored)
        ? new Layout(stored, constructor, singleton)
        : null;
  }

  private static boolean addSlots(Class<?> type, List<Slot> slots) {
    if (!Serializable.class.isAssignableFrom(type)) {
      return true;
    }
    if (Hooks.customizesFields(type) || !addSlots(type.getSuperclass(), slots)) {
      return false;
    }
    for (ObjectStreamField stored : ObjectStreamClass.lookup(type).getFields()) {
      Field field;
      try {
        field = type.getDeclaredField(stored.getName());
      } catch (NoSuchFieldException hidden) {
        return false;
      }
      if (!field.trySetAccessible()) {
        return false;
      }
      slots.add(new Slot(stored.getTypeCode(), field, argumentOf(field)));
    }
    return true;
  }

  private boolean addStoredSlots(
      Class<?> type,
      ClassDescription description,
      @Nullable StoredClass parent,
      List<Slot> stored) {
    if (!description.name().equals(type.getName())
        || description.has(ClassDescription.RECORD) != type.isRecord()
        || description.refuses(type)) {
      return false;
    }
    Class<?> superclass = type.getSuperclass();
    boolean sameChain =
        Serializable.class.isAssignableFrom(superclass)
            ? parent != null
                && addStoredSlots(superclass, parent.description(), parent.parent(), stored)
            : parent == null;
    if (!sameChain) {
      return false;
    }
    for (ClassDescription.Member member : description.fields()) {
      Slot slot = find(type, member.name());
      if (slot == null) {
        stored.add(new Slot(member.code(), null, -1));
      } else if (requireNonNull(slot.field()).getType().descriptorString().equals(member.type())) {
        stored.add(slot);
      } else {
        return false;
      }
    }
    return true;
  }

  private @Nullable Slot find(Class<?> owner, String name) {
    for (Slot slot : slots) {
      Field field = requireNonNull(slot.field());
      if (field.getDeclaringClass() == owner && field.getName().equals(name)) {
        return slot;
      }
    }
    return null;
  }

  private static int argumentOf(Field field) {
    RecordComponent[] components = field.getDeclaringClass().getRecordComponents();
    return components == null
        ? -1
        : Arrays.stream(components).map(RecordComponent::getName).toList().indexOf(field.getName());
  }

  private static @Nullable Object zero(Class<?> type) {
    return Array.get(Array.newInstance(type, 1), 0);
  }
}
