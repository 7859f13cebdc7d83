package io.sgs.engine.serial;

import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Finds the members through which a class customizes java.io, by java.io's own rules. */
final class Hooks {
  private Hooks() {}

  static boolean hasWriteObject(Class<?> type) {
    Method method = declared(type, "writeObject", ObjectOutputStream.class);
    return method != null
        && method.getReturnType() == void.class
        && Modifier.isPrivate(method.getModifiers())
        && !Modifier.isStatic(method.getModifiers());
  }

  static boolean hasReadObject(Class<?> type) {
    return declared(type, "readObject", ObjectInputStream.class) != null;
  }

  /** Whether this class, leaving its superclasses aside, may store other than its plain fields. */
  static boolean customizesFields(Class<?> type) {
    return hasWriteObject(type)
        || hasReadObject(type)
        || declaresConstant(type, "serialPersistentFields");
  }

  /** Whether java.io would call a {@code writeReplace} or {@code readResolve} on an instance. */
  static boolean substitutes(Class<?> type) {
    return inherits(type, "writeReplace") || inherits(type, "readResolve");
  }

  static boolean declaresConstant(Class<?> type, String name) {
    try {
      int modifiers = type.getDeclaredField(name).getModifiers();
      return Modifier.isStatic(modifiers) && Modifier.isFinal(modifiers);
    } catch (NoSuchFieldException absent) {
      return false;
    }
  }

  private static boolean inherits(Class<?> type, String name) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      Method method = declared(owner, name);
      if (method == null) {
        continue;
      }
      int modifiers = method.getModifiers();
      if (method.getReturnType() != Object.class
          || Modifier.isStatic(modifiers)
          || Modifier.isAbstract(modifiers)) {
        return false;
      }
      if (Modifier.isPrivate(modifiers)) {
        return owner == type;
      }
      return Modifier.isPublic(modifiers)
          || Modifier.isProtected(modifiers)
          || (owner.getClassLoader() == type.getClassLoader()
              && owner.getPackageName().equals(type.getPackageName()));
    }
    return false;
  }

  private static @Nullable Method declared(Class<?> type, String name, Class<?>... parameters) {
    try {
      return type.getDeclaredMethod(name, parameters);
    } catch (NoSuchMethodException absent) {
      return null;
    }
  }
}
