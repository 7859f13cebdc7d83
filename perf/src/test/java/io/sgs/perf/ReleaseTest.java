package io.sgs.perf;

import static io.sgs.perf.Harness.BRIEF;
import static io.sgs.perf.Harness.QUICK_SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.perf.process.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code --against DIR}, on a folder that is laid out as a checkout and holds this build's classes.
 */
class ReleaseTest {
  @TempDir Path home;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), text);
  }

  private void checkout(String launcher) throws IOException {
    write("perf/pom.xml", "");
    assertThat(write("bin/sgs", "#!/bin/sh\n" + launcher).toFile().setExecutable(true)).isTrue();
  }

  @Test
  void failedBuildIsQuoted() throws IOException {
    checkout("echo mvn is not on the PATH >&2; exit 1");

    assertThat(Harness.load("echo --against", home).exitsWith(Main.FAILED).err())
        .contains("bin/sgs help load", "mvn is not on the PATH");
  }

  @Test
  @Tag("slow")
  void releaseRunsOnItsOwnOptionsAndServerWithOurGameAndClients() throws IOException {
    checkout("");
    write("perf/target/sgs/dependencies", ChildJvm.OWN_CLASS_PATH);
    Path loaded = home.resolve("classes.log");
    write("conf/jvm.options", "-Xlog:class+load:file=" + loaded);

    Harness.load(
            "ping --clients 5 --rate 20 --transport in-process" + BRIEF + QUICK_SERVER,
            "--against",
            home)
        .exitsWith(Main.PASSED);

    assertThat(Files.readAllLines(loaded))
        .filteredOn(line -> line.endsWith("games-and-clients.jar"))
        .anyMatch(line -> line.contains("PingGame"))
        .anyMatch(line -> line.contains("PingClient"))
        .noneMatch(line -> line.contains("ServerMain"));
  }
}
