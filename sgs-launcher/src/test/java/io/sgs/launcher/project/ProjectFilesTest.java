package io.sgs.launcher.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectFilesTest {
  @Test
  void aFailureHalfWayLeavesOnlyWhatWasThere(@TempDir Path folder) throws IOException {
    Path obstacle = Files.writeString(folder.resolve("src"), "not a folder");
    var files = new ProjectFiles();
    files.addGame(ProjectNames.of("game"));

    assertThatIOException().isThrownBy(() -> files.writeTo(folder));
    assertThat(folder.toFile().listFiles()).containsExactly(obstacle.toFile());
    assertThat(obstacle).hasContent("not a folder");
  }
}
