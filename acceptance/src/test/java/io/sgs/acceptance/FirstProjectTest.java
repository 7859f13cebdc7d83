package io.sgs.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.testsupport.FirstRelease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Upgrades the project that 0.1.0's {@code sgs new} writes. See docs/reference/compatibility.md.
 */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 8, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class FirstProjectTest {
  private static final Path TSC = Path.of("../node_modules/.bin/tsc");
  private static final String READY = "is ready on [\\d.]+:(\\d+).*(http://[\\d.:]+)";

  /** Runs a class of 0.1.0, or one that was compiled against it. */
  private static final String OLD_JAVA =
      "\"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED"
          + " -cp \"$OLD:../client\" ";

  @TempDir Path folder;

  private FirstRelease release;
  private Map<String, String> environment;
  private Path project;

  @Test
  void itRunsUnchangedOnThisBuildAndIsThenUpdated() throws Exception {
    Shell.require("mvn", "node", "chromium", TSC.toString());
    release = FirstRelease.build();
    environment = Map.of("OLD", release.classPath());
    project = folder.resolve("village");
    generateAndBuildWithTheFirstRelease();

    playAcrossTheUpgrade();

    Shell.run(project, "\"$SGS\" new --update .");
    assertThat(Shell.run(project, "mvn --batch-mode --no-transfer-progress clean verify"))
        .contains("Tests run: 4, Failures: 0", "VillageTest");
    assertThat(project.resolve("target/lib").toFile().list()).containsExactly("village.jar");
    assertThat(Shell.run(project, "'" + TSC.toAbsolutePath() + "' --listFiles"))
        .contains("web/game.js", "sgs/client/records.js");
    assertThat(project.resolve("sgs/client/records.js"))
        .hasSameTextualContentAs(Path.of("../sgs-client/src/main/js/records.js"));
  }

  /** 0.1.0 is laid out as its archive was, except that each jar holds all of its classes. */
  private void generateAndBuildWithTheFirstRelease() throws Exception {
    Shell.run(
        folder,
        """
        mkdir -p home/lib
        ln -s '%s' home/lib/poms
        "$JAVA_HOME/bin/jar" -c0f all.jar -C '%s' .
        for module in protocol client server records testkit launcher perf; do
          ln all.jar home/lib/sgs-$module.jar
        done
        """
            .formatted(release.file(""), release.classes()));
    Shell.run(folder, OLD_JAVA + "-Dsgs.home=home io.sgs.launcher.Main new village", environment);
    try (Stream<Path> sources = Files.list(project.resolve("src/main/java/village"))) {
      release.compile(sources.toList(), project.resolve("target/classes"));
    }
    Shell.run(
        project,
        "mkdir target/lib; \"$JAVA_HOME/bin/jar\" -cf target/lib/village.jar -C target/classes .");
    release.compile(
        List.of(Path.of("src/test/resources/first-project/Gatherer.java")),
        folder.resolve("client"));
  }

  /** The old Java client's session outlives the old server, and resumes on the new one. */
  private void playAcrossTheUpgrade() throws Exception {
    Process server = startOld("io.sgs.launcher.Main run -Dsgs.{net,web}.port=0 app.properties");
    Process client = null;
    try {
      String port = Shell.await(server, READY).group(1);
      client = startOld("Gatherer " + port);
      Shell.await(client, "logged in, and has 1 apples");
      Shell.end(server);

      String ports = "-Dsgs.net.port=%s -Dsgs.web.port=0".formatted(port);
      server = Shell.start(project, "\"$SGS\" run " + ports + " app.properties");
      MatchResult ready = Shell.await(server, READY);
      Shell.await(client, "resumed, and has 2 apples");
      Shell.await(client, "logged in, and has 3 apples");
      assertThat(client.waitFor()).isZero();
      Shell.run(
          Path.of("."),
          "node src/test/js/first-village.js %s \"$(command -v chromium)\" '%s'"
              .formatted(ready.group(2), project.resolve("sgs/client")));
    } finally {
      Shell.end(server);
      if (client != null) {
        Shell.end(client);
      }
    }
  }

  private Process startOld(String arguments) throws IOException {
    return Shell.start(project, OLD_JAVA + arguments, environment);
  }
}
