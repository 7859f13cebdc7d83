package io.sgs.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs bin/sgs in a small checkout. Its mvn counts builds, and its launcher prints what it was
 * given.
 */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class ScriptTest {
  private static final String LAUNCHER =
      """
      package io.sgs.launcher;
      public class Main {
        public static void main(String[] arguments) {
          var jvm = java.lang.management.ManagementFactory.getRuntimeMXBean();
          System.out.println("pid " + jvm.getPid());
          jvm.getInputArguments().forEach(System.out::println);
          java.util.List.of(arguments).forEach(System.out::println);
        }
      }
      """;
  private static final String MAVEN =
      """
      #!/bin/sh
      [ -z "$FAKE_ANNOUNCE" ] || [ "$2" != --version ] || : >"$FAKE_ANNOUNCE"
      [ "$2" != --version ] || { echo "Apache Maven ${FAKE_MAVEN:-3.8.7}"; exit; }
      [ -z "$FAKE_FAILURE" ] || { echo "[ERROR] $FAKE_FAILURE"; exit 1; }
      if [ -n "$FAKE_SLOW" ]; then
        trap 'sleep 0.5; exit 1' TERM
        echo $$ >events
        while :; do sleep 0.1; done
      fi
      while [ "$1" != --projects ]; do shift; done
      echo "$2" | tee -a builds
      IFS=,
      for module in $2; do
        mkdir -p $module/target/sgs
        touch $module/target/sgs/${module##*/}.jar
        printf %s "$PWD/library.jar:$PWD/launcher" >$module/target/sgs/dependencies
      done
      touch library.jar
      """;
  private static final String SOURCES = "sgs-bootstrap/src/main/java/io/sgs/bootstrap";

  private static Path folder;
  private static Path home;
  private final Map<String, String> environment = new HashMap<>();

  /** The tests share a checkout, so that the bootstrap is seldom compiled. */
  @BeforeAll
  static void createCheckout(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    home = folder.resolve("Ann's games/sgs");
    write(home.resolve("pom.xml"), "");
    write(
        home.resolve(Checkout.SERVER_MODULES),
        Files.readString(Path.of("..", Checkout.SERVER_MODULES)));
    Path sources = Files.createDirectories(home.resolve(SOURCES));
    try (var files = Files.list(Path.of("..", SOURCES))) {
      for (Path file : files.toList()) {
        Files.copy(file, sources.resolve(file.getFileName()));
      }
    }
    String launcher = write(home.resolve("Main.java"), LAUNCHER).toString();
    ToolProvider.findFirst("javac")
        .orElseThrow()
        .run(System.out, System.err, "-d", home + "/launcher", launcher);
    Files.copy(
        Path.of("../bin/sgs"),
        Files.createDirectory(home.resolve("bin")).resolve("sgs"),
        COPY_ATTRIBUTES);
    Files.createSymbolicLink(folder.resolve("link"), Path.of("Ann's games/sgs/bin/sgs"));
    assertThat(write(folder.resolve("tools/mvn"), MAVEN).toFile().setExecutable(true)).isTrue();
  }

  @BeforeEach
  void forgetBuilds() throws IOException {
    FromSource.deleteTree(home.resolve("sgs-protocol"));
    Files.deleteIfExists(home.resolve("builds"));
    write(
        home.resolve("conf/jvm.options"),
        "# comment\r\n-XX:+UseSerialGC\r\n\r\n-Xms32m # why\n-Xss1m");
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
  }

  @Test
  void runBecomesJavaWithItsArgumentsIntact() throws Exception {
    Process sgs = start("run", "-Da=b * $(c) `d` 'e\"", "", "my game.properties");

    assertThat(output(sgs))
        .startsWith("pid " + sgs.pid())
        .containsSubsequence("-Dsgs.home=" + home, "-XX:+UseSerialGC", "-Xms32m", "-Xss1m")
        .endsWith("run", "-Da=b * $(c) `d` 'e\"", "", "my game.properties");
  }

  @Test
  void aValueInTheOptionsFileMayHoldSpacesWithOrWithoutQuotes() throws Exception {
    write(
        home.resolve("conf/jvm.options"),
        """
        \uFEFF-Dplain=C:\\My Games\\new # why\r
        -Dinner="a  b" '-Dwhole=c -d'
        -Dcolor=#fff -Downer=O'Brien
        --add-opens java.base/java.util=ALL-UNNAMED
        """);

    assertThat(succeed("run", "file"))
        .containsSequence(
            "-Dplain=C:\\My Games\\new",
            "-Dinner=a  b",
            "-Dwhole=c -d",
            "-Dcolor=#fff",
            "-Downer=O'Brien",
            "--add-opens=java.base/java.util=ALL-UNNAMED");
  }

  @Test
  void quotesInTheOptionsFileChangeOnlyTheirOwnOption() throws Exception {
    write(
        home.resolve("conf/jvm.options"),
        """
        -Da=#1 -Db="2 -Xms8m 3" -Dc=#4 '-Dd=5'
        -Dpassword=a"b\\c
        "-Xms32m" -De="6 \\
            7"
        """);
    environment.put("JAVA_OPTS", "-Xmx16m");

    assertThat(succeed("run", "file"))
        .containsSequence(
            "-Da=#1", "-Db=2 -Xms8m 3", "-Dc=#4", "-Dd=5", "-Dpassword=a\"b\\c", "-De=6 7");
  }

  @Test
  void theOptionsFileMayNameAnArgumentFile() throws Exception {
    write(folder.resolve("site.options"), "-Db=\"2 3\" # why");
    write(home.resolve("conf/jvm.options"), "-Da=1 @site.options -Dc=4\n# @unused");

    assertThat(succeed("run", "file")).containsSequence("-Da=1", "-Db=2 3", "-Dc=4");
  }

  @Test
  void aMendedOptionsFileNeedsNoTemporaryFolder() throws Exception {
    Path java =
        write(
            folder.resolve("readOnly/bin/java"),
            "#!/bin/sh\nexec '%s/bin/java' -Djava.io.tmpdir=/no/such/folder \"$@\""
                .formatted(System.getProperty("java.home")));
    assertThat(java.toFile().setExecutable(true)).isTrue();
    environment.put("JAVA_HOME", folder + "/readOnly");
    write(home.resolve("conf/jvm.options"), "-Da=b c");

    assertThat(output(start("run", "file"))).contains("-Da=b c");
  }

  @Test
  void aHeapSizeInsideAValueIsNotTheServers() throws Exception {
    environment.put("JAVA_OPTS", "-Dworker=-Xmx1g,-XX:+UseG1GC");

    assertThat(succeed("run", "file")).contains("-Xms32m", "-XX:+UseSerialGC");
  }

  @Test
  void aCommandThatIsStoppedHoldsTheBuildLockUntilMavenHasEnded() throws Exception {
    environment.put("FAKE_SLOW", "true");
    Path events = home.resolve("events");
    assertThat(new ProcessBuilder("mkfifo", events.toString()).start().waitFor()).isZero();
    Process sgs = start("classpath");
    try (var maven = Files.newBufferedReader(events);
        var lock = FileChannel.open(home.resolve("target/sgs.lock"), WRITE)) {
      ProcessHandle building = ProcessHandle.of(Long.parseLong(maven.readLine())).orElseThrow();
      sgs.children().forEach(ProcessHandle::destroy);
      lock.lock();
      assertThat(building.isAlive()).isFalse();
    }
    assertThat(sgs.waitFor()).isEqualTo(143);
  }

  @Test
  void aCommandThatIsKilledStopsWaitingForTheBuildLock() throws Exception {
    succeed("help");
    Path events = home.resolve("waiting");
    assertThat(new ProcessBuilder("mkfifo", events.toString()).start().waitFor()).isZero();
    environment.put("FAKE_ANNOUNCE", events.toString());
    try (var lock = FileChannel.open(home.resolve("target/sgs.lock"), CREATE, WRITE)) {
      lock.lock();
      Process sgs = start("classpath");
      Files.readAllBytes(events);
      ProcessHandle bootstrap = sgs.children().findFirst().orElseThrow();
      sgs.destroyForcibly();
      assertThat(bootstrap.onExit()).succeedsWithin(Duration.ofSeconds(20));
    }
  }

  @Test
  void javaOptsWinOverTheOptionsFile() throws Exception {
    environment.put("JAVA_OPTS", "-XX:+UseG1GC -Xmx16m -Dx='a *' -Dy=b\\ c");

    assertThat(succeed("run", "file"))
        .containsSubsequence("-Xss1m", "-XX:+UseG1GC", "-Xmx16m", "-Dx=a *", "-Dy=b c")
        .doesNotContain("-XX:+UseSerialGC", "-Xms32m");
  }

  @ParameterizedTest
  @ValueSource(strings = {"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"})
  void javasOwnVariablesReachOnlyTheServer(String variable) throws Exception {
    environment.put(variable, "-XX:+UseG1GC");
    Process sgs = start("run", "file");

    assertThat(output(sgs)).contains("-XX:+UseG1GC").doesNotContain("-XX:+UseSerialGC");
    assertThat(errors(sgs)).containsExactly("Picked up " + variable + ": -XX:+UseG1GC");
  }

  @Test
  void aChangeRebuildsItsModuleAndThoseAfterIt() throws Exception {
    Path serverSource = write(home.resolve("sgs-server/src/main/A.java"), "a");
    write(home.resolve("sgs-launcher/src/main/A.java"), "a");
    assertThat(succeed("classpath")).singleElement().asString().contains(home + "/library.jar");
    succeed("classpath");
    Files.setLastModifiedTime(
        write(home.resolve("sgs-launcher/src/main/A.java"), "b"), FileTime.fromMillis(0));
    succeed("classpath");
    Path leftover = write(home.resolve("sgs-server/target/sgs/classes/A.class"), "");
    Files.delete(serverSource);
    succeed("classpath");
    assertThat(builds())
        .containsExactly(
            "sgs-protocol,sgs-client,sgs-server,sgs-cluster,sgs-webtransport,sgs-records,sgs-rooms,sgs-players,sgs-launcher",
            "sgs-launcher",
            "sgs-server,sgs-cluster,sgs-webtransport,sgs-records,sgs-rooms,sgs-players,sgs-launcher");
    assertThat(leftover).doesNotExist();
  }

  @Test
  void aChangeToTheBootstrapItselfTakesEffect() throws Exception {
    succeed("help");
    Path main = home.resolve(SOURCES).resolve("Main.java");
    String original = Files.readString(main);
    write(main, original.replace("Usage: sgs", "Use: sgs"));
    try {
      assertThat(succeed("help")).startsWith("Use: sgs COMMAND");
    } finally {
      write(main, original);
    }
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
    FromSource.deleteTree(home.resolve("target"));
    Process first = start("classpath");
    Process second = start("classpath");

    assertThat(output(first)).hasSize(1).isEqualTo(output(second));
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
    Path old =
        write(folder.resolve("old/bin/java"), "#!/bin/sh\necho 'java version \"1.8.0_402\"' >&2");
    assertThat(old.toFile().setExecutable(true)).isTrue();
    environment.put("JAVA_HOME", folder + "/old");
    assertThat(fail("classpath")).singleElement().asString().contains("is Java 8. Install Java 17");
    environment.put("JAVA_HOME", "/no/such/jdk");
    assertThat(fail("classpath")).singleElement().asString().contains("has no bin/java");
  }

  @Test
  void theArchiveBuildsNothingAndNamesTheModulesThatARuntimeLacks() throws Exception {
    Path lib = write(home.resolve("lib/sgs-launcher.jar"), "").getParent();
    try {
      ToolProvider.findFirst("jar")
          .orElseThrow()
          .run(
              System.out,
              System.err,
              "cf",
              lib + "/sgs-bootstrap.jar",
              "-C",
              "target/classes",
              ".");
      ToolProvider.findFirst("jlink")
          .orElseThrow()
          .run(System.out, System.err, "--add-modules", "java.base", "--output", folder + "/small");
      environment.put("JAVA_HOME", folder + "/small");

      assertThat(fail("run", "file"))
          .singleElement()
          .asString()
          .contains("lacks", "java.xml", "jlink");
      assertThat(home.resolve("builds")).doesNotExist();
    } finally {
      FromSource.deleteTree(lib);
    }
  }

  @Test
  void aScriptCopiedAloneSaysSo() throws Exception {
    Files.delete(home.resolve("pom.xml"));
    try {
      assertThat(fail("run", "file")).singleElement().asString().contains("Link to bin/sgs");
    } finally {
      write(home.resolve("pom.xml"), "");
    }
  }

  @Test
  void helpAndMistakesNeedNoBuild() throws Exception {
    assertThat(succeed("help")).startsWith("Usage: sgs COMMAND");
    assertThat(fail("rum")).containsExactly("sgs: There is no command 'rum'. Try 'sgs help'.");
    assertThat(home.resolve("builds")).doesNotExist();
  }

  private List<String> succeed(String... arguments) throws Exception {
    Process sgs = start(arguments);
    List<String> output = output(sgs);
    assertThat(errors(sgs)).isEmpty();
    assertThat(sgs.waitFor()).isZero();
    return output;
  }

  private List<String> fail(String... arguments) throws Exception {
    Process sgs = start(arguments);
    assertThat(output(sgs)).isEmpty();
    assertThat(sgs.waitFor()).isNotZero();
    return errors(sgs);
  }

  private Process start(String... arguments) throws IOException {
    var command = new ProcessBuilder(folder.resolve("link").toString());
    command.command().addAll(List.of(arguments));
    command.environment().keySet().removeIf(name -> name.contains("JAVA_"));
    command.environment().putAll(environment);
    return command.directory(folder.toFile()).start();
  }

  private static List<String> output(Process sgs) {
    return sgs.inputReader(UTF_8).lines().toList();
  }

  private static List<String> errors(Process sgs) {
    return sgs.errorReader(UTF_8).lines().toList();
  }

  private static List<String> builds() throws IOException {
    return Files.readAllLines(home.resolve("builds"));
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
