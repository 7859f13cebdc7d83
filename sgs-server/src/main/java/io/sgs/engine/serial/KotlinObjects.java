package io.sgs.engine.serial;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Primitives;
import io.sgs.app.ManagedObject;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a loaded Kotlin {@code object} its identity back. It is stored as any instance is.
 *
 * <p>Its own properties are static, and so are never stored, but it may inherit fields. If one of
 * those could change, or if it is a managed object, each transaction needs a copy, and keeps it.
 */
final class KotlinObjects {
  // These constants come from the message Class in Kotlin's metadata.proto, whose first field has
  // the kind in three bits.
  private static final int FLAGS_TAG = 1 << 3;
  private static final int KIND_SHIFT = 6;
  private static final int KIND_MASK = 7;
  private static final int OBJECT = 5;
  private static final int COMPANION_OBJECT = 6;

  private KotlinObjects() {}

  /** Returns the static field that holds the one instance of a class, or null if a copy must do. */
  static @Nullable Field holderOf(Class<?> type) {
    try {
      Field holder =
          switch (kindOf(type)) {
            case OBJECT -> type.getDeclaredField("INSTANCE");
            case COMPANION_OBJECT ->
                type.getDeclaringClass().getDeclaredField(type.getSimpleName());
            default -> null;
          };
      return holder != null && isShareable(type) && holder.trySetAccessible() ? holder : null;
    } catch (ReflectiveOperationException | IOException obfuscated) {
      return null;
    }
  }

  private static boolean isShareable(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        Class<?> held = Primitives.unwrap(field.getType());
        boolean constant =
            Modifier.isFinal(field.getModifiers())
                && (held.isPrimitive() || held.isEnum() || held == String.class);
        if (!constant && !Modifier.isStatic(field.getModifiers())) {
          return false;
        }
      }
    }
    return !ManagedObject.class.isAssignableFrom(type);
  }

  /**
   * Reads a class's kind from Kotlin's metadata. A field named INSTANCE proves nothing, because a
   * class with many instances may have one too.
   */
  private static int kindOf(Class<?> type) throws ReflectiveOperationException, IOException {
    for (Annotation mark : type.getDeclaredAnnotations()) {
      if (mark.annotationType().getName().equals("kotlin.Metadata")) {
        String text =
            String.join("", (String[]) mark.annotationType().getMethod("d1").invoke(mark));
        if (text.startsWith("\0")) {
          // After that zero, each character is a byte. A table of names comes before the class.
          var in = new Input(text.getBytes(ISO_8859_1));
          in.readBytes(in.readIndex());
          return in.readIndex() == FLAGS_TAG ? (in.readIndex() >> KIND_SHIFT) & KIND_MASK : 0;
        }
      }
    }
    return 0;
  }
}
