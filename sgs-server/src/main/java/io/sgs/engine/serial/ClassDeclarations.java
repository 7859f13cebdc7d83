package io.sgs.engine.serial;

import io.sgs.engine.classpath.ConstantPool;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a class declares about its stored form, without initializing it. A boot looks at every
 * stored class before any game code has run, and a static initializer may count on running later.
 */
final class ClassDeclarations {
  private static final String UID = "serialVersionUID";

  private ClassDeclarations() {}

  static Map<String, Class<?>> storedFields(Class<?> type) {
    var fields = new HashMap<String, Class<?>>();
    if (Hooks.declaresConstant(type, "serialPersistentFields")) {
      for (ObjectStreamField field : ObjectStreamClass.lookupAny(type).getFields()) {
        fields.put(field.getName(), field.getType());
      }
    } else if (Serializable.class.isAssignableFrom(type)
        && !Externalizable.class.isAssignableFrom(type)) {
      for (Field field : type.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          fields.put(field.getName(), field.getType());
        }
      }
    }
    return fields;
  }

  static List<String> constants(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(Field::isEnumConstant)
        .map(Field::getName)
        .toList();
  }

  /** Whether java.io would find the constructor that it makes an instance with. */
  static boolean hasConstructor(Class<?> type) {
    if (type.isRecord()) {
      return true;
    }
    boolean external = Externalizable.class.isAssignableFrom(type);
    Class<?> owner = type;
    while (!external && Serializable.class.isAssignableFrom(owner)) {
      owner = owner.getSuperclass();
    }
    try {
      int modifiers = owner.getDeclaredConstructor().getModifiers();
      return Modifier.isPublic(modifiers)
          || (!external
              && (Modifier.isProtected(modifiers)
                  || (!Modifier.isPrivate(modifiers)
                      && owner.getPackageName().equals(type.getPackageName()))));
    } catch (NoSuchMethodException absent) {
      return false;
    }
  }

  /**
   * Returns the declared serialVersionUID, or null. This runs the class's initializer only if the
   * UID is not a compile-time constant.
   */
  static @Nullable Long uid(Class<?> type) throws IOException {
    if (!Hooks.declaresConstant(type, UID)) {
      return null;
    }
    try (InputStream file =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      Long constant =
          file == null ? null : readUid(new DataInputStream(new BufferedInputStream(file)));
      if (constant != null) {
        return constant;
      }
    }
    return ObjectStreamClass.lookupAny(type).getSerialVersionUID();
  }

  /** Reads a class file (JVMS chapter 4) as far as the field's ConstantValue attribute. */
  private static @Nullable Long readUid(DataInputStream in) throws IOException {
    var pool = new ConstantPool(in);
    in.skipNBytes(6);
    in.skipNBytes(2L * in.readUnsignedShort());
    for (int fields = in.readUnsignedShort(); fields > 0; fields--) {
      in.skipNBytes(2);
      boolean wanted = UID.equals(pool.get(in.readUnsignedShort()));
      boolean isLong = "J".equals(pool.get(in.readUnsignedShort()));
      for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
        boolean constant = "ConstantValue".equals(pool.get(in.readUnsignedShort()));
        int length = in.readInt();
        if (wanted && isLong && constant) {
          return (Long) pool.get(in.readUnsignedShort());
        }
        in.skipNBytes(length);
      }
    }
    return null;
  }
}
