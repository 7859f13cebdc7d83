package io.sgs.acceptance.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.TypeToken;
import io.sgs.testsupport.FirstRelease;
import java.io.File;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Compares this build with 0.1.0 itself, since lines can be deleted from api/ by hand. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class ReleasedApiTest {
  private static final Set<String> REWORDED =
      Set.of(
          // The method now implements ErrorCode's, and the record lists it there.
          "io.sgs.records.Refusal: String code()",
          // The options may now hold a version. FirstProjectTest has tsc check a page that has
          // none.
          "records.js RecordClient: new (ClientOptions | undefined)",
          // The type has gained "webtransport".
          "client.js Transport: type \"ws\" | \"sse\" | \"poll\"");

  private static FirstRelease release;

  @BeforeAll
  static void build() throws Exception {
    release = FirstRelease.build();
  }

  @Test
  void everyReleasedLineIsStillRecorded() throws Exception {
    var missing = new TreeSet<String>();
    for (String name : List.of("java", "browser", "settings", "commands", "routes", "metrics")) {
      var lines = new TreeSet<>(Files.readAllLines(release.file("api/" + name + ".txt")));
      Files.readAllLines(Path.of("../api", name + ".txt")).forEach(lines::remove);
      missing.addAll(lines);
    }
    assertThat(missing).isSubsetOf(REWORDED);
  }

  @Test
  void everyReleasedMemberStillLinks() throws Exception {
    var urls = new ArrayList<URL>();
    for (String entry : release.classPath().split(File.pathSeparator, -1)) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    List<String> types =
        Files.readAllLines(release.file("api/java.txt")).stream()
            .filter(line -> line.startsWith("io.sgs."))
            .map(line -> line.substring(0, line.indexOf(':')))
            .distinct()
            .toList();
    assertThat(types).contains("io.sgs.records.Refusal");
    try (var old =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      for (String type : types) {
        assertThat(membersOf(Class.forName(type, false, getClass().getClassLoader())))
            .as("the members of %s", type)
            .containsAll(membersOf(old.loadClass(type)));
      }
    }
  }

  /** What compiled code can link to through this type, with erased descriptors. */
  private static Set<String> membersOf(Class<?> type) {
    Stream<Member> inherited =
        TypeToken.of(type).getTypes().rawTypes().stream()
            .<Member[]>mapMulti(
                (owner, members) -> {
                  members.accept(owner.getDeclaredMethods());
                  members.accept(owner.getDeclaredFields());
                })
            .flatMap(Stream::of);
    return Stream.concat(Stream.of(type.getDeclaredConstructors()), inherited)
        .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
        .filter(member -> !member.isSynthetic())
        .map(
            member ->
                (Modifier.isStatic(member.getModifiers()) ? "static " : "") + describe(member))
        .collect(Collectors.toSet());
  }

  private static String describe(Member member) {
    if (member instanceof Method method) {
      return method.getName()
          + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
              .descriptorString();
    } else if (member instanceof Constructor<?> constructor) {
      return "new"
          + MethodType.methodType(void.class, constructor.getParameterTypes()).descriptorString();
    }
    return member.getName() + ":" + ((Field) member).getType().descriptorString();
  }
}
