package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableList;
import io.sgs.engine.config.Config;
import java.io.File;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.tree.ClassNode;

class GameLibrariesTest {
  /** What a game shares with the server, then annotations, then the libraries of this test run. */
  private static final Pattern NEVER_THE_GAMES =
      Pattern.compile(
          "io/sgs/|io/netty/|org/slf4j/|ch/qos/logback/"
              + "|org/jspecify/|org/checkerframework/|com/google/(errorprone|j2objc)/"
              + "|org/(junit|opentest4j|apiguardian|assertj)/|net/bytebuddy/");

  @TempDir Path folder;

  /** This fails for a new dependency of the server, until GameClassLoader lists it. */
  @Test
  void aGameGetsItsOwnCopyOfEveryLibraryThatIsNotShared() throws Exception {
    List<String> jars =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.endsWith(".jar"))
            .toList();
    var checked = new TreeSet<String>();
    try (URLClassLoader game = loaderOf(jars)) {
      for (String jar : jars) {
        try (var file = new JarFile(jar)) {
          for (String entry :
              file.stream()
                  .map(JarEntry::getName)
                  .filter(name -> name.matches("[\\w/]+/\\w+\\.class"))
                  .limit(1)
                  .toList()) {
            String name = entry.replace(".class", "").replace('/', '.');
            boolean own = game.loadClass(name).getClassLoader() == game;
            assertThat(own).as(name).isNotEqualTo(NEVER_THE_GAMES.matcher(entry).lookingAt());
            checked.add(name);
          }
        }
      }
    }
    assertThat(checked).anyMatch(name -> name.startsWith("org.rocksdb."));
  }

  @Test
  void aGameUsesTheServersCopyOfALibraryThatItLacksOrHasOnlyPartOf() throws Exception {
    try (URLClassLoader game = loaderOf(List.of(jarOf(JsonFactory.class)))) {
      for (Class<?> type : List.of(ImmutableList.class, JsonFactory.class, ObjectMapper.class)) {
        assertThat(game.loadClass(type.getName())).isSameAs(type);
      }
    }
  }

  @Test
  void aJarThatOnlyTheServerHasIsLinkedToTheGamesCopyOfItsLibrary() throws Exception {
    try (URLClassLoader game = loaderOf(List.of(jarOf(ClassVisitor.class)))) {
      assertThat(game.loadClass(ClassNode.class.getName()).getSuperclass())
          .isSameAs(game.loadClass(ClassVisitor.class.getName()))
          .isNotSameAs(ClassVisitor.class);
    }
  }

  /** Otherwise a stored list would be read back as a class that the game's fields cannot hold. */
  @Test
  void aGameOnTheJvmsOwnClassPathKeepsTheLibrariesThatItIsLinkedTo() throws Exception {
    try (URLClassLoader game =
        loaderOf(getClass().getName(), List.of(jarOf(ImmutableList.class)))) {
      assertThat(game.loadClass(ImmutableList.class.getName())).isSameAs(ImmutableList.class);
    }
  }

  @Test
  void theBootNamesAClashWithASharedLibraryAndOnlyDarkstarsUnusedKeys() throws Exception {
    Path netty =
        Files.createDirectories(folder.resolve("game/META-INF/maven/io.netty/netty-common"));
    Files.writeString(netty.resolve("pom.properties"), "version=4.1.50.Final");
    Files.writeString(
        folder.resolve("app.properties"),
        """
        sgs.app.name=Old
        sgs.app.listener=old.Game
        sgs.app.root=data
        sgs.web.token=${NO_SUCH_VARIABLE:-a secret of some length}
        com.sun.sgs.example.greeting=hello
        com.sun.sgs.impl.kernel.profile.level=max
        """);
    String classPath = "-Dsgs.app.classpath=game," + jarOf(JsonFactory.class);

    try (Child sgs = Child.sgs(folder, "config", classPath, "app.properties")) {
      assertThat(sgs.exitStatus()).as("%s", sgs.errors()).isZero();
      assertThat(String.join("\n", sgs.output()) + sgs.errors())
          .contains("bundles io.netty:netty-common 4.1.50.Final", "runs on its 4.2.")
          .contains("only part of Jackson", "com.fasterxml.jackson.databind.ObjectMapper")
          .containsPattern("profile.level.* has no effect")
          .doesNotContainPattern("greeting.* has no effect")
          .containsPattern("sgs.app.name=Old +# .*app.properties line 1")
          .doesNotContain("a secret of some length");
    }
  }

  private URLClassLoader loaderOf(List<String> classPath) {
    return loaderOf("game.Game", classPath);
  }

  private URLClassLoader loaderOf(String listener, List<String> classPath) {
    var settings = new Properties();
    settings.setProperty("sgs.app.name", "Game");
    settings.setProperty("sgs.app.listener", listener);
    settings.setProperty("sgs.app.root", folder.toString());
    settings.setProperty("sgs.app.classpath", String.join(",", classPath));
    return (URLClassLoader) Config.of(settings).classLoader();
  }

  private static String jarOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
