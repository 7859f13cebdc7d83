package io.sgs.engine.boot;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A class that a setting names. Every way in which it can be wrong gives a {@link BootException}.
 */
record GameClass<T>(String key, Class<? extends T> type) {
  static <T> GameClass<T> load(Config config, String key, String name, Class<T> expected) {
    Class<?> type;
    try {
      type = Class.forName(name, false, config.classLoader());
    } catch (ClassNotFoundException missing) {
      throw new BootException(
          "%s names the class %s, which was not found. Check the name, and list its jar or folder in sgs.app.classpath."
              .formatted(key, name));
    } catch (UnsupportedClassVersionError tooNew) {
      throw new BootException(
          "%s names the class %s, which was compiled for a newer Java than this %d. Set JAVA_HOME to that one, or compile with --release 17."
              .formatted(key, name, Runtime.version().feature()));
    } catch (LinkageError incomplete) {
      throw new BootException(
          "%s names the class %s, which cannot be loaded (%s). List all that it needs in sgs.app.classpath, and compile it against io.sgs."
              .formatted(key, name, incomplete));
    }
    if (!expected.isAssignableFrom(type)) {
      throw new BootException(
          "%s names the class %s, which does not implement %s. Name one that does."
              .formatted(key, name, expected.getName()));
    }
    if (Modifier.isAbstract(type.getModifiers())) {
      throw new BootException(
          "%s names the class %s, which is abstract. Name one that can be constructed."
              .formatted(key, name));
    }
    return new GameClass<>(key, type.asSubclass(expected));
  }

  boolean hasConstructor(Class<?>... parameters) {
    return findConstructor(parameters) != null;
  }

  Constructor<? extends T> constructor(Class<?>... parameters) {
    Constructor<? extends T> constructor = findConstructor(parameters);
    if (constructor == null) {
      String list = String.join(", ", Arrays.stream(parameters).map(Class::getSimpleName).toList());
      throw new BootException(
          "%s names the class %s, which needs the constructor public %s(%s). Add it."
              .formatted(key, type.getName(), type.getSimpleName(), list));
    }
    return constructor;
  }

  /** Finds the public constructor whose one parameter accepts {@code argument} most closely. */
  Constructor<? extends T> constructorTaking(Class<?> argument) {
    Class<?> closest = argument;
    if (!hasConstructor(argument)) {
      closest =
          Arrays.stream(type.getConstructors())
              .filter(constructor -> constructor.getParameterCount() == 1)
              .<Class<?>>map(constructor -> constructor.getParameterTypes()[0])
              .filter(parameter -> parameter.isAssignableFrom(argument))
              .sorted(Comparator.comparing(Class::getName))
              .reduce((one, other) -> one.isAssignableFrom(other) ? other : one)
              .orElse(argument);
    }
    return constructor(closest);
  }

  T create(Constructor<? extends T> constructor, Object... arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException thrown) {
      Throwable cause = requireNonNull(thrown.getCause());
      if (cause.getCause() instanceof ConfigException badSetting) {
        throw badSetting;
      }
      throw new BootException(
          "The constructor of %s, named by %s, failed: %s. Fix that, or name another class."
              .formatted(type.getName(), key, BootException.quote(cause)),
          cause);
    } catch (ReflectiveOperationException | LinkageError failure) {
      throw new BootException(
          "%s, named by %s, cannot be constructed: %s".formatted(type.getName(), key, failure),
          failure);
    }
  }

  private @Nullable Constructor<? extends T> findConstructor(Class<?>... parameters) {
    try {
      Constructor<? extends T> constructor = type.getConstructor(parameters);
      constructor.trySetAccessible(); // The class itself need not be public.
      return constructor;
    } catch (NoSuchMethodException missing) {
      return null;
    } catch (LinkageError incomplete) {
      throw new BootException(
          "%s names the class %s, which cannot be loaded (%s). List all that it needs in sgs.app.classpath."
              .formatted(key, type.getName(), incomplete));
    }
  }
}
