package io.sgs.acceptance.kept;

import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.slf4j.Logger;

/** The framework's classes whose names and fields can be in a world. */
final class StoredClasses {
  private static final Set<String> NEVER_BY_NAME =
      Set.of(
          // These have tags or layouts of their own.
          "io.sgs.engine.session.ChannelObject",
          "io.sgs.engine.session.SessionObject",
          "io.sgs.engine.serial.ObjectReference",
          // These exist only while an object is read.
          "io.sgs.engine.serial.TranscodedReader$Contents",
          "io.sgs.engine.serial.TranscodedReader$Ready");

  private StoredClasses() {}

  /**
   * Exceptions, loggers and data sources are left out, and so is any enum that no stored field's
   * type names.
   */
  static List<String> names() throws IOException {
    return ClassPath.from(StoredClasses.class.getClassLoader()).getAllClasses().stream()
        .filter(
            info -> info.getName().matches("io\\.sgs\\.(?!perf|simulation|acceptance|example).*"))
        .filter(info -> !NEVER_BY_NAME.contains(info.getName()))
        .map(ClassPath.ClassInfo::load)
        .filter(Serializable.class::isAssignableFrom)
        .filter(type -> !Modifier.isAbstract(type.getModifiers()))
        .filter(type -> !Throwable.class.isAssignableFrom(type))
        .filter(type -> !Logger.class.isAssignableFrom(type))
        .filter(type -> !DataSource.class.isAssignableFrom(type))
        .filter(type -> !Enum.class.isAssignableFrom(type))
        .flatMap(type -> Stream.concat(Stream.of(type), enumsIn(type)))
        .map(Class::getName)
        .toList();
  }

  private static Stream<Class<?>> enumsIn(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
        .flatMap(field -> classesIn(field.getGenericType()))
        .filter(Class::isEnum);
  }

  private static Stream<Class<?>> classesIn(Type type) {
    if (type instanceof ParameterizedType generic) {
      return Arrays.stream(generic.getActualTypeArguments()).flatMap(StoredClasses::classesIn);
    }
    return type instanceof Class<?> plain ? Stream.of(plain) : Stream.empty();
  }
}
