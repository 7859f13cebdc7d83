package io.sgs.launcher.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenProjectTest {
  @Test
  void librariesAreSortedByScope() {
    Libraries libraries =
        Libraries.parse(
            """
            The following files have been resolved:
               a:b:jar:1.0:compile:/my games/b.jar -- module b (auto)
               a:c:jar:linux:1.0:runtime:/c.jar (optional)
               a:d:jar:1.0:system:/d.jar\u001b[36m -- module d\u001b[m
               a:runtime:jar:1.0:provided:/e.jar
               a:f:jar:1.0:test:/f.jar
               a:g:pom:1.0:compile:/g.pom
            """);
    assertThat(libraries.toCompile())
        .containsExactly(Path.of("/my games/b.jar"), Path.of("/d.jar"), Path.of("/e.jar"));
    assertThat(libraries.toRun()).containsExactly(Path.of("/my games/b.jar"), Path.of("/c.jar"));
  }

  @Test
  void theNearestPomThatNamesAReleaseDecides(@TempDir Path folder) throws IOException {
    String parent = "<parent><relativePath>up.xml</relativePath></parent>";
    Path pom =
        Files.writeString(folder.resolve("pom.xml"), parent + "<!-- <release>8</release> -->");
    Path up =
        Files.writeString(
            folder.resolve("up.xml"),
            "<java>21</java><maven.compiler.release>17</maven.compiler.release>");
    assertThat(Poms.read(pom).files()).containsExactly(pom, up);
    assertThat(Poms.read(pom).release()).isEqualTo("17");

    Files.writeString(pom, parent + "<release>${java}</release>");
    assertThat(Poms.read(pom).release()).isEqualTo("21");
  }
}
