package io.sgs.engine.serial;

import java.io.Externalizable;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the constructor that java.io would make an instance with. */
final class Constructors {
  private Constructors() {}

  /**
   * Returns the constructor to read with, or null if none qualifies. For an ordinary class, it
   * makes an instance and runs only the no-argument constructor of the first unserializable
   * superclass.
   */
  static @Nullable Constructor<?> forReading(Class<?> type) {
    try {
      if (type.isRecord()) {
        return type.getDeclaredConstructor(
            Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new));
      }
      // The JDK exports this class for serialization libraries, but javac warns at any mention.
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      String method =
          Externalizable.class.isAssignableFrom(type)
              ? "newConstructorForExternalization"
              : "newConstructorForSerialization";
      return (Constructor<?>)
          factory
              .getMethod(method, Class.class)
              .invoke(factory.getMethod("getReflectionFactory").invoke(null), type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("SGS needs a Java runtime with the jdk.unsupported module", e);
    }
  }
}
