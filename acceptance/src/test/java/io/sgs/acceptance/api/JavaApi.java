package io.sgs.acceptance.api;

import com.google.common.reflect.TypeToken;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes what a game can compile against, in lines that each begin with their type's name. */
final class JavaApi {
  private JavaApi() {}

  /** The lines of a type and of its nested types, or none if a game cannot name it. */
  static List<String> linesOf(Class<?> type) {
    var lines = new ArrayList<String>();
    if (isVisible(type.getModifiers())) {
      var facts = new ArrayList<String>();
      facts.add(type.toGenericString().replace(type.getName(), type.getSimpleName()));
      addInherited(type, facts);
      facts.forEach(fact -> lines.add(type.getName() + ": " + shorten(fact)));
      Arrays.stream(type.getDeclaredClasses()).map(JavaApi::linesOf).forEach(lines::addAll);
    }
    return lines;
  }

  /** Whether a line is of a method that a game's own implementations would lack. */
  static boolean isAbstractMethod(String line) {
    return line.matches("\\S+: (protected )?abstract .*\\(.*");
  }

  /** A supertype that a game cannot name counts as part of the type. */
  private static void addInherited(Class<?> type, List<String> facts) {
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()),
            Arrays.stream(type.getGenericInterfaces()))
        .filter(supertype -> supertype != Object.class)
        .forEach(supertype -> addSupertype(supertype, facts));
    for (Field field : type.getDeclaredFields()) {
      if (isVisible(field)) {
        facts.add(withoutOwner(field.toGenericString(), type) + valueOf(field));
      }
    }
    Stream.<Executable>concat(
            Arrays.stream(type.getDeclaredConstructors()), Arrays.stream(type.getDeclaredMethods()))
        .filter(member -> isVisible(member) && !onlyImplements(member))
        .forEach(member -> facts.add(withoutOwner(member.toGenericString(), type) + nulls(member)));
  }

  private static void addSupertype(Type supertype, List<String> facts) {
    Class<?> raw = TypeToken.of(supertype).getRawType();
    if (isVisible(raw.getModifiers())) {
      facts.add("is a " + supertype.getTypeName());
    } else {
      addInherited(raw, facts);
    }
  }

  /** A concrete class may gain and lose overrides, and no caller can tell. */
  private static boolean onlyImplements(Executable member) {
    Class<?> owner = member.getDeclaringClass();
    return member instanceof Method method
        && !Modifier.isAbstract(owner.getModifiers())
        && (Modifier.isFinal(owner.getModifiers()) || !Modifier.isFinal(method.getModifiers()))
        && TypeToken.of(owner).getTypes().rawTypes().stream()
            .filter(supertype -> supertype != owner && isVisible(supertype.getModifiers()))
            .flatMap(supertype -> Arrays.stream(supertype.getDeclaredMethods()))
            .anyMatch(
                inherited ->
                    isVisible(inherited)
                        && inherited.getName().equals(method.getName())
                        && inherited.getReturnType() == method.getReturnType()
                        && Arrays.equals(
                            inherited.getParameterTypes(), method.getParameterTypes()));
  }

  /** A constant's value is compiled into games. */
  private static String valueOf(Field field) {
    if (!Modifier.isStatic(field.getModifiers())
        || !(field.getType().isPrimitive() || field.getType() == String.class)) {
      return "";
    }
    try {
      return " = " + field.get(null);
    } catch (IllegalAccessException hidden) {
      throw new LinkageError(hidden.getMessage(), hidden);
    }
  }

  private static String nulls(Executable member) {
    var places = new ArrayList<String>();
    if (member.getAnnotatedReturnType().isAnnotationPresent(Nullable.class)) {
      places.add("result");
    }
    AnnotatedType[] parameters = member.getAnnotatedParameterTypes();
    for (int i = 0; i < parameters.length; i++) {
      if (parameters[i].isAnnotationPresent(Nullable.class)) {
        places.add("argument " + (i + 1));
      }
    }
    return places.isEmpty() ? "" : "; nullable " + String.join(", ", places);
  }

  private static String withoutOwner(String member, Class<?> owner) {
    return member.replace(owner.getName() + ".", "").replace(owner.getName() + "(", "new(");
  }

  private static String shorten(String fact) {
    return fact.replaceAll("\\b(public |synchronized |java\\.lang\\.(?=[A-Z]))", "")
        .replaceAll("abstract (static )?(?=@?interface)", "")
        .replaceAll("(static )?(final |sealed )?(?=enum |record )", "");
  }

  private static boolean isVisible(Member member) {
    return !member.isSynthetic() && isVisible(member.getModifiers());
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
