package io.sgs.acceptance.kept;

import com.google.common.reflect.ClassPath;
import io.sgs.app.AppContext;
import io.sgs.records.RecordGame;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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

  /** Exceptions are left out, and so is any enum that is not the type of a stored field. */
  static List<String> names() throws IOException {
    List<Object> modules = List.of(moduleOf(AppContext.class), moduleOf(RecordGame.class));
    return ClassPath.from(StoredClasses.class.getClassLoader()).getAllClasses().stream()
        .filter(info -> info.getName().matches("io\\.sgs\\.(?!perf|simulation|acceptance).*"))
        // The museum has no table. The tests of sgs-players pin the names of those classes.
        .filter(info -> !info.getPackageName().equals("io.sgs.tables"))
        .filter(info -> !NEVER_BY_NAME.contains(info.getName()))
        .map(ClassPath.ClassInfo::load)
        .filter(type -> modules.contains(moduleOf(type)))
        .filter(Serializable.class::isAssignableFrom)
        .filter(type -> !Modifier.isAbstract(type.getModifiers()))
        .filter(type -> !Throwable.class.isAssignableFrom(type))
        .filter(type -> !Logger.class.isAssignableFrom(type))
        .filter(type -> !Enum.class.isAssignableFrom(type))
        .flatMap(type -> Stream.concat(Stream.of(type), enumsIn(type)))
        .map(Class::getName)
        .toList();
  }

  private static Stream<Class<?>> enumsIn(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
        .filter(field -> field.getType().isEnum())
        .map(field -> field.getType());
  }

  private static Object moduleOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource();
  }
}
