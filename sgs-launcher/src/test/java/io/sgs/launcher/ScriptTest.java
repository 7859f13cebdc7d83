package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs bin/sgs in a small tree, with a java that prints its arguments and a mvn that counts builds.
 */
@DisabledOnOs(OS.WINDOWS)
class ScriptTest {
  private static final String JAVA =
      """
      #!/bin/sh
      case $1 in
        -version) echo "openjdk version \\"${FAKE_JAVA:-17.0.15}\\"" >&2 ;;
        --list-modules) echo jdk.compiler@17 ;;
        *) printf '%s\\n' "pid $$" "$@" ;;
      esac
      """;
  private static final String MAVEN =
      """
      #!/bin/sh
      [ "$2" != --version ] || { echo "Apache Maven ${FAKE_MAVEN:-3.8.7}"; exit; }
      [ -z "$FAKE_FAILURE" ] || { echo "[ERROR] $FAKE_FAILURE"; exit 1; }
      while [ "$1" != --projects ]; do shift; done
      echo "$2" | tee -a builds
      IFS=,
      for module in $2; do
        mkdir -p $module/target/sgs
        touch $module/target/sgs/${module##*/}.jar $module/target/sgs/sgs-perf.jar
        printf %s "$PWD/library.jar" >$module/target/sgs/dependencies
      done
      touch library.jar
      """;

  private final Map<String, String> environment = new HashMap<>();
  private Path folder;
  private Path home;

  @BeforeEach
  void createTree(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    home = folder.resolve("my games/sgs");
    write(home.resolve("pom.xml"), "");
    for (String module :
        List.of(
            "sgs-protocol",
            "sgs-client",
            "sgs-server",
            "sgs-cluster",
            "sgs-records",
            "sgs-launcher",
            "examples/snowman",
            "perf")) {
      write(home.resolve(module + "/pom.xml"), "");
      write(home.resolve(module + "/src/main/A.java"), "a");
    }
    write(
        home.resolve("conf/jvm.options"),
        "# comment\r\n-XX:+UseSerialGC\r\n\r\n-Xms1g # why\n-Xss1m");
    Files.copy(
        Path.of("../bin/sgs"),
        Files.createDirectory(home.resolve("bin")).resolve("sgs"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Files.createSymbolicLink(folder.resolve("link"), Path.of("my games/sgs/bin/sgs"));
    assertThat(write(folder.resolve("a jdk/bin/java"), JAVA).toFile().setExecutable(true)).isTrue();
    assertThat(write(folder.resolve("tools/mvn"), MAVEN).toFile().setExecutable(true)).isTrue();
    environment.put("JAVA_HOME", folder.resolve("a jdk").toString());
    environment.put("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
    environment.put("JAVA_OPTS", "");
  }

  @Test
  void runBecomesJavaWithItsArgumentsIntact() throws Exception {
    try (Child sgs = start("run", "-Da=b *", "my game.properties")) {
      assertThat(sgs.output())
          .startsWith(
              "pid " + sgs.pid(),
              "-XX:+UseSerialGC",
              "-Xms1g",
              "-Xss1m",
              "-Dsgs.home=" + home,
              "-cp")
          .endsWith("io.sgs.launcher.Main", "run", "-Da=b *", "my game.properties");
      assertThat(sgs.errors()).isEmpty();
    }
  }

  @Test
  void javaOptsWinOverTheOptionsFile() throws Exception {
    environment.put("JAVA_OPTS", "-XX:+UseZGC -Xmx128m -Dx='a *'");
    environment.put("FAKE_JAVA", "25");
    assertThat(succeed("run", "file"))
        .containsSubsequence(
            "-Xss1m", "--enable-native-access=ALL-UNNAMED", "-XX:+UseZGC", "-Xmx128m", "-Dx=a *")
        .doesNotContain("-XX:+UseSerialGC", "-Xms1g");
  }

  @Test
  void loadGoesToTheHarness() throws Exception {
    assertThat(succeed("load", "idle", "--clients", "5"))
        .endsWith("io.sgs.perf.Main", "load", "idle", "--clients", "5");
  }

  @Test
  void classpathPrintsOneLineEvenWhenItBuilds() throws Exception {
    assertThat(succeed("classpath")).singleElement().asString().contains(home + "/library.jar");
    assertThat(builds()).hasSize(1);
  }

  @Test
  void aChangeRebuildsItsModuleAndThoseAfterIt() throws Exception {
    succeed("classpath");
    succeed("classpath");
    Files.setLastModifiedTime(
        write(home.resolve("sgs-launcher/src/main/A.java"), "b"), FileTime.fromMillis(0));
    succeed("classpath");
    Path leftover = write(home.resolve("sgs-server/target/sgs/classes/A.class"), "");
    Files.delete(home.resolve("sgs-server/src/main/A.java"));
    succeed("classpath");
    assertThat(builds())
        .containsExactly(
            "sgs-protocol,sgs-client,sgs-server,sgs-cluster,sgs-records,sgs-launcher",
            "sgs-launcher",
            "sgs-server,sgs-cluster,sgs-records,sgs-launcher");
    assertThat(leftover).doesNotExist();
  }

  @Test
  void aLostLibraryIsFetchedAgain() throws Exception {
    succeed("classpath");
    Files.delete(home.resolve("library.jar"));
    succeed("classpath");
    assertThat(builds()).hasSize(2);
  }

  @Test
  void commandsStartedTogetherBuildOnce() throws Exception {
    try (Child first = start("classpath");
        Child second = start("classpath");
        Child third = start("classpath")) {
      assertThat(first.output()).hasSize(1).isEqualTo(second.output()).isEqualTo(third.output());
    }
    assertThat(builds()).hasSize(1);
  }

  @Test
  void aFailedBuildShowsItsErrorsAndIsTriedAgain() throws Exception {
    environment.put("FAKE_FAILURE", "A.java:1 is wrong");
    assertThat(fail("run", "file")).hasSize(2).startsWith("[ERROR] A.java:1 is wrong");
    environment.remove("FAKE_FAILURE");
    succeed("run", "file");
  }

  @Test
  void aMissingOrOldToolIsNamedInOneLine() throws Exception {
    environment.put("FAKE_MAVEN", "3.5.4");
    assertThat(fail("classpath"))
        .containsExactly("sgs: mvn is Maven 3.5.4. Install Maven 3.6.3 or later.");
    environment.put("FAKE_JAVA", "1.8.0_402");
    assertThat(fail("classpath")).singleElement().asString().contains("is Java 8. Install JDK 17");
    environment.put("JAVA_HOME", "/no/such/jdk");
    assertThat(fail("classpath")).singleElement().asString().contains("has no bin/java");
  }

  @Test
  void theArchiveBuildsNothingAndNamesTheModulesThatARuntimeLacks() throws Exception {
    write(home.resolve("lib/sgs-launcher.jar"), "");

    assertThat(fail("run", "file"))
        .singleElement()
        .asString()
        .contains("lacks", "java.xml", "jlink");
    assertThat(home.resolve("builds")).doesNotExist();
  }

  @Test
  void aScriptCopiedAloneSaysSo() throws Exception {
    Files.delete(home.resolve("pom.xml"));

    assertThat(fail("run", "file")).singleElement().asString().contains("Link to bin/sgs");
  }

  @Test
  void helpAndMistakesNeedNoBuild() throws Exception {
    assertThat(succeed("help")).startsWith("Usage: sgs COMMAND");
    assertThat(fail("rum")).containsExactly("sgs: There is no command 'rum'. Try 'sgs help'.");
    assertThat(home.resolve("builds")).doesNotExist();
  }

  private List<String> succeed(String... arguments) throws Exception {
    try (Child sgs = start(arguments)) {
      int status = sgs.exitStatus();
      assertThat(sgs.errors()).isEmpty();
      assertThat(status).isZero();
      return sgs.output();
    }
  }

  private List<String> fail(String... arguments) throws Exception {
    try (Child sgs = start(arguments)) {
      assertThat(sgs.exitStatus()).isNotZero();
      assertThat(sgs.output()).isEmpty();
      return sgs.errors();
    }
  }

  private Child start(String... arguments) throws IOException {
    var command = new ProcessBuilder(folder.resolve("link").toString());
    command.command().addAll(List.of(arguments));
    command.environment().putAll(environment);
    return new Child(command, folder);
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(home.resolve("builds"));
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
