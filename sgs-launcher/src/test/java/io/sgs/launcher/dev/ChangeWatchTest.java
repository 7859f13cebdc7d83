package io.sgs.launcher.dev;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ChangeWatchTest {
  @TempDir Path folder;
  private Path file;
  private ChangeWatch watch;

  @BeforeEach
  void watchOneFile() throws IOException {
    file = Files.writeString(folder.resolve("A.java"), "a");
    var quiet = new ChangeWatch.Quiet(Duration.ofNanos(10), Duration.ofNanos(100));
    watch = new ChangeWatch(() -> FileStamp.of(List.of(folder)), quiet);
  }

  @Test
  void aChangeIsReportedOnceAndOnlyAfterTheFilesHaveSettled() throws IOException {
    assertThat(watch.poll(1000)).isNull();
    Files.writeString(file, "ab");
    assertThat(watch.poll(1001)).isNull();
    Files.writeString(file, "abc");
    assertThat(watch.poll(1011)).isNull();
    assertThat(watch.poll(1020)).isNull();
    assertThat(watch.poll(1021)).isEqualTo(1011);
    assertThat(watch.poll(2000)).isNull();
  }

  @Test
  void aSaveWhileTheLastIsBeingHandledIsAnotherChange() throws IOException {
    Files.writeString(file, "ab");
    watch.poll(0);
    assertThat(watch.poll(10)).isNotNull();
    assertThat(watch.hasChanged()).isFalse();
    Files.writeString(file, "abc");
    assertThat(watch.hasChanged()).isTrue();
    watch.poll(500);
    assertThat(watch.poll(510)).isEqualTo(500);
  }

  @Test
  void aRemovalWaitsLonger() throws IOException {
    Files.delete(file);
    watch.poll(0);
    assertThat(watch.poll(99)).isNull();
    assertThat(watch.poll(100)).isNotNull();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS) // Java gives no key for a file there.
  void aFileOfTheSameSizeAndTimeThatIsRenamedOverAnotherIsAChange() throws IOException {
    Path next = Files.writeString(folder.resolve("A.java~"), "b");
    Files.setLastModifiedTime(next, Files.getLastModifiedTime(file));
    Files.writeString(folder.resolve(".A.java.swp"), "");
    assertThat(watch.hasChanged()).isFalse();
    Files.move(next, file, REPLACE_EXISTING);
    assertThat(watch.hasChanged()).isTrue();
  }
}
