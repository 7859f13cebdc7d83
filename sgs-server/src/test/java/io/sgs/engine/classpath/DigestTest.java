package io.sgs.engine.classpath;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.config.Config;
import io.sgs.engine.testing.TestWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DigestTest {
  private static long digest(Path classPath) {
    return GameClassLoader.digestOf(
        Config.of(
                TestWorld.settings("sgs.app.listener=game.Hero", "sgs.app.classpath=" + classPath))
            .classLoader());
  }

  @Test
  void onlyTheClassesTellBuildsApart(@TempDir Path folder) throws IOException {
    Path classes = folder.resolve("my classes");
    Path hero = Files.createDirectories(classes.resolve("game")).resolve("Hero.class");
    Files.write(hero, new byte[] {1});
    Files.writeString(classes.resolve("notes.txt"), "not a class");
    Path jar = folder.resolve("game.jar");
    try (var out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("game/Hero.class"));
      out.write(1);
    }
    assertThat(digest(classes)).isEqualTo(digest(jar));

    Files.write(hero, new byte[] {2});
    assertThat(digest(classes)).isNotEqualTo(digest(jar));
  }
}
