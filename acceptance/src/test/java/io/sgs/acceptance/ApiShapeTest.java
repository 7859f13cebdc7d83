package io.sgs.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import io.sgs.app.Delivery;
import io.sgs.app.RunWithNewIdentity;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds the API to the shapes that Darkstar games compile against, listed in darkstar-api.txt. */
class ApiShapeTest {
  private static final String PUBLIC_PACKAGES =
      "(javax?(\\.[a-z]+)+|io\\.sgs\\.(app\\.util|app|auth|client\\.simple|client|internal|kernel|service))\\.(?=[A-Z])";

  @TestFactory
  Stream<DynamicTest> everyTypeHasItsShape() throws IOException {
    String list =
        Resources.toString(Resources.getResource("darkstar-api.txt"), StandardCharsets.UTF_8);
    List<String> entries =
        Splitter.onPattern("\\n(?! )").omitEmptyStrings().splitToList(list.replaceAll("#.*", ""));
    assertThat(entries).hasSize(62);
    return entries.stream()
        .map(entry -> entry.lines().map(String::strip).toList())
        .map(lines -> DynamicTest.dynamicTest(lines.get(0), () -> check(lines)));
  }

  @Test
  void deliveriesKeepTheirOrder() {
    assertThat(Delivery.values())
        .extracting(Delivery::name)
        .containsExactly("UNRELIABLE", "ORDERED_UNRELIABLE", "UNORDERED_RELIABLE", "RELIABLE");
  }

  @Test
  void runWithNewIdentityIsKeptOnTypesAndNotInherited() {
    Class<?> type = RunWithNewIdentity.class;
    assertThat(Arrays.stream(type.getAnnotations()).<Class<?>>map(Annotation::annotationType))
        .containsExactlyInAnyOrder(Retention.class, Target.class, Documented.class);
    assertThat(type.getAnnotation(Retention.class).value()).isEqualTo(RetentionPolicy.RUNTIME);
    assertThat(type.getAnnotation(Target.class).value()).containsExactly(ElementType.TYPE);
  }

  private static void check(List<String> lines) throws ReflectiveOperationException {
    Class<?> type = Class.forName(lines.get(0).replaceAll(".*?(io\\.sgs[\\w.]+).*", "$1"));
    List<String> members = lines.subList(1, lines.size());
    assertThat(Modifier.isPublic(type.getModifiers())).as("public").isTrue();
    assertThat(headerOf(type)).isEqualTo(lines.get(0));

    if (type.isInterface()) {
      // Games implement these, so whatever we add must be a default method.
      assertThat(
              Arrays.stream(type.getDeclaredMethods())
                  .filter(method -> Modifier.isAbstract(method.getModifiers()))
                  .map(ApiShapeTest::describe))
          .containsExactlyInAnyOrderElementsOf(members);
      return;
    }
    List<String> constructors =
        Arrays.stream(type.getConstructors()).map(ApiShapeTest::describe).toList();
    var actual = new ArrayList<>(constructors);
    Arrays.stream(type.getMethods()).map(ApiShapeTest::describe).forEach(actual::add);
    for (Field field : type.getFields()) {
      actual.add(
          "%s %s %s = %s"
              .formatted(
                  Modifier.toString(field.getModifiers() & ~Modifier.PUBLIC),
                  name(field.getGenericType()),
                  field.getName(),
                  field.get(null)));
    }
    assertThat(actual).containsAll(members);
    if (Throwable.class.isAssignableFrom(type)) {
      assertThat(constructors).isSubsetOf(members);
    }
  }

  private static String headerOf(Class<?> type) {
    String kind =
        type.isAnnotation()
            ? "@interface"
            : type.isInterface()
                ? "interface"
                : type.isEnum()
                    ? "enum"
                    : (Modifier.toString(type.getModifiers() & ~Modifier.PUBLIC) + " class")
                        .strip();
    Stream<String> supertypes =
        Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()),
                Arrays.stream(type.getGenericInterfaces()))
            .filter(supertype -> supertype != Object.class)
            .map(ApiShapeTest::name)
            .sorted();
    return "%s %s%s%s"
        .formatted(
            kind, type.getName(), variables(type.getTypeParameters()), list(" : ", supertypes, ""));
  }

  private static String describe(Executable member) {
    String start =
        member instanceof Method method
            ? name(method.getGenericReturnType()) + " " + method.getName()
            : "new";
    return "%s%s(%s)%s"
        .formatted(
            Modifier.isStatic(member.getModifiers()) ? "static " : "",
            (variables(member.getTypeParameters()) + " " + start).strip(),
            list("", names(member.getGenericParameterTypes()), ""),
            list(" throws ", names(member.getGenericExceptionTypes()), ""));
  }

  private static String variables(TypeVariable<?>[] variables) {
    return list(
        "<",
        Arrays.stream(variables)
            .map(
                variable ->
                    variable.getName()
                        + list(
                            " extends ",
                            names(variable.getBounds()).filter(bound -> !bound.equals("Object")),
                            "")),
        ">");
  }

  private static String list(String prefix, Stream<String> items, String suffix) {
    String joined = String.join(", ", items.toList());
    return joined.isEmpty() ? "" : prefix + joined + suffix;
  }

  private static Stream<String> names(Type[] types) {
    return Arrays.stream(types).map(ApiShapeTest::name);
  }

  private static String name(Type type) {
    return type.getTypeName().replaceAll(PUBLIC_PACKAGES, "");
  }
}
