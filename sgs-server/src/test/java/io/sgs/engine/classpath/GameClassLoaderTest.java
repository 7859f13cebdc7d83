package io.sgs.engine.classpath;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameClassLoaderTest {
  /** The tests load a copy of this class, under a parent that lacks it. */
  public static final class Hero {}

  private static final String HERO_FILE = GameClassLoader.classFile(Hero.class.getName());

  @TempDir Path folder;

  @Test
  void aJarIsReadAsItWasAndStillNamesItsOwnPlace() throws Exception {
    Path jar =
        write(
            "my game.jar",
            "Implementation-Version: 7\nClass-Path: lib/more.jar absent.jar\n",
            Map.of(HERO_FILE, heroCode(), "maps/50% #1.txt", bytes("old")));
    write("lib/more.jar", "", Map.of("maps/50% #1.txt", bytes("linked")));
    try (var loader = new GameClassLoader(List.of(jar), ClassLoader.getPlatformClassLoader())) {
      write("my game.jar", "", Map.of("other.txt", bytes("new")));

      Class<?> hero = loader.loadClass(Hero.class.getName());
      assertThat(hero.getPackage().getImplementationVersion()).isEqualTo("7");
      assertThat(hero.getProtectionDomain().getCodeSource().getLocation())
          .isEqualTo(jar.toUri().toURL());
      assertThat(loader.getResourceAsStream("maps/50% #1.txt")).hasContent("old");
      assertThat(loader.getResource("other.txt")).isNull();
      List<URL> maps = Collections.list(loader.getResources("maps/50% #1.txt"));
      assertThat(maps.get(0)).hasToString("jar:" + jar.toUri().toURL() + "!/maps/50%25%20%231.txt");
      assertThat(maps.get(1).openStream()).hasContent("linked");
    }
  }

  @Test
  void aFoldersClassesOutliveTheirFilesAndItsOtherFilesAreReadInPlace() throws Exception {
    Path classes = folder.resolve("my classes");
    MoreFiles.createParentDirectories(classes.resolve(HERO_FILE));
    Files.write(classes.resolve(HERO_FILE), heroCode());
    try (var loader = new GameClassLoader(List.of(classes), ClassLoader.getPlatformClassLoader())) {
      Files.delete(classes.resolve(HERO_FILE));
      Files.writeString(classes.resolve("motd.txt"), "hello");

      assertThat(loader.loadClass(Hero.class.getName()).getClassLoader()).isSameAs(loader);
      assertThat(Path.of(loader.getResource("motd.txt").toURI())).hasContent("hello");
    }
  }

  private Path write(String name, String manifest, Map<String, byte[]> files) throws IOException {
    Path jar = folder.resolve(name);
    MoreFiles.createParentDirectories(jar);
    var described =
        new Manifest(new ByteArrayInputStream(bytes("Manifest-Version: 1.0\n" + manifest)));
    try (var out = new JarOutputStream(Files.newOutputStream(jar), described)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new JarEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
    return jar;
  }

  private static byte[] heroCode() throws IOException {
    try (InputStream in = Hero.class.getResourceAsStream("/" + HERO_FILE)) {
      return in.readAllBytes();
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
