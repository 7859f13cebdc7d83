package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.Externalizable;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the constructor that java.io would make an instance with. */
public final class Constructors {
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
      String method =
          Externalizable.class.isAssignableFrom(type)
              ? "newConstructorForExternalization"
              : "newConstructorForSerialization";
      return (Constructor<?>) askFactory(method, new Class<?>[] {Class.class}, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("SGS needs a Java runtime with the jdk.unsupported module", e);
    }
  }

  /** Returns a record's canonical constructor, or one that makes an instance and runs no code. */
  public static Constructor<?> forCopying(Class<?> type) throws ReflectiveOperationException {
    Object found =
        type.isRecord()
            ? forReading(type)
            : askFactory(
                "newConstructorForSerialization",
                new Class<?>[] {Class.class, Constructor.class},
                type,
                Object.class.getConstructor());
    var constructor = (Constructor<?>) requireNonNull(found);
    constructor.setAccessible(true);
    return constructor;
  }

  private static @Nullable Object askFactory(
      String method, Class<?>[] parameters, Object... arguments)
      throws ReflectiveOperationException {
    // The JDK exports this class for serialization libraries, but javac warns at any mention.
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    return factory
        .getMethod(method, parameters)
        .invoke(factory.getMethod("getReflectionFactory").invoke(null), arguments);
  }
}
