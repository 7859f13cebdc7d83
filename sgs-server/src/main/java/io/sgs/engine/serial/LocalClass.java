package io.sgs.engine.serial;

import static java.io.ObjectStreamConstants.SC_BLOCK_DATA;
import static java.io.ObjectStreamConstants.SC_ENUM;
import static java.io.ObjectStreamConstants.SC_EXTERNALIZABLE;
import static java.io.ObjectStreamConstants.SC_SERIALIZABLE;
import static java.io.ObjectStreamConstants.SC_WRITE_METHOD;

import io.sgs.app.ManagedObject;
import java.io.Externalizable;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** A class as the running game has it. */
final class LocalClass {
  private static final int FAILURES_BEFORE_SKIPPING = 8;
  private static final int RETRY_INTERVAL = 64;

  final Class<?> type;
  final ObjectStreamClass descriptor;
  final boolean managed;
  final boolean substitutes;

  /** Whether java.io would write an instance, yet find no constructor to read it with. */
  final boolean lacksConstructor;

  /** For a Kotlin {@code object}, the static field whose value replaces each loaded copy. */
  final @Nullable Field singleton;

  // These fields say how the fast form stores an instance, if it can. At most one of them is set.
  final @Nullable Leaf leaf;
  final @Nullable Container container;
  final @Nullable Layout layout;

  /** The catalog id, or zero until the class is first written. Racing writers agree on it. */
  volatile int id;

  /**
   * How many roots of this class in a row could not use the fast form. This is only a hint, so
   * races are harmless.
   */
  private int fastMisses;

  LocalClass(Class<?> type) {
    this.type = type;
    descriptor = ObjectStreamClass.lookupAny(type);
    managed = ManagedObject.class.isAssignableFrom(type);
    substitutes = isOrdinary() && Hooks.substitutes(type);
    leaf = Leaf.of(type);
    container = Container.of(type);
    boolean constructed =
        isOrdinary()
            && leaf == null
            && container == null
            && !type.isInterface()
            && !type.isHidden();
    Constructor<?> constructor = constructed ? Constructors.forReading(type) : null;
    lacksConstructor = constructed && constructor == null;
    singleton = constructed ? KotlinObjects.holderOf(type) : null;
    layout = constructor == null || substitutes ? null : Layout.of(type, constructor, singleton);
  }

  /**
   * Whether to try the fast form. Once roots of this class keep missing it, the answer is yes only
   * now and then.
   */
  boolean isFastWorthTrying() {
    if (fastMisses < FAILURES_BEFORE_SKIPPING) {
      return true;
    }
    if (++fastMisses < FAILURES_BEFORE_SKIPPING + RETRY_INTERVAL) {
      return false;
    }
    fastMisses = FAILURES_BEFORE_SKIPPING;
    return true;
  }

  void recordFastAttempt(boolean succeeded) {
    if (!succeeded) {
      fastMisses = Math.min(fastMisses + 1, FAILURES_BEFORE_SKIPPING);
    } else if (fastMisses != 0) { // Reading first keeps workers from fighting over the cache line.
      fastMisses = 0;
    }
  }

  @Nullable Class<?> serializableSuperclass() {
    Class<?> parent = type.getSuperclass();
    return parent != null && Serializable.class.isAssignableFrom(parent) ? parent : null;
  }

  ClassDescription describe(int superId) {
    var fields = new ArrayList<ClassDescription.Member>();
    for (ObjectStreamField field : descriptor.getFields()) {
      String signature =
          field.isPrimitive() ? String.valueOf(field.getTypeCode()) : field.getTypeString();
      fields.add(new ClassDescription.Member(field.getName(), signature));
    }
    var constants = new ArrayList<String>();
    if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        constants.add(((Enum<?>) constant).name());
      }
    }
    int flags = flags();
    long uid = (flags & ClassDescription.DECLARES_UID) != 0 ? descriptor.getSerialVersionUID() : 0;
    return new ClassDescription(type.getName(), flags, uid, superId, fields, constants);
  }

  private boolean isOrdinary() {
    return Serializable.class.isAssignableFrom(type)
        && !Enum.class.isAssignableFrom(type)
        && !type.isArray();
  }

  private int flags() {
    if (Enum.class.isAssignableFrom(type)) {
      return SC_SERIALIZABLE | SC_ENUM;
    }
    if (!isOrdinary()) {
      return type.isArray() ? SC_SERIALIZABLE : 0;
    }
    if (type.isRecord()) {
      return SC_SERIALIZABLE | ClassDescription.RECORD;
    }
    int ours =
        (Hooks.declaresConstant(type, "serialVersionUID") ? ClassDescription.DECLARES_UID : 0)
            | (Modifier.isAbstract(type.getModifiers()) ? ClassDescription.ABSTRACT : 0);
    if (Externalizable.class.isAssignableFrom(type)) {
      return ours | SC_EXTERNALIZABLE | SC_BLOCK_DATA;
    }
    return ours | SC_SERIALIZABLE | (Hooks.hasWriteObject(type) ? SC_WRITE_METHOD : 0);
  }
}
