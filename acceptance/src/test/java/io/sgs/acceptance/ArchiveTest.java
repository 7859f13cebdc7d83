package io.sgs.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the unpacked archive on the runtime that docs/reference/running.md makes, with no build
 * tools.
 */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class ArchiveTest {
  private static final String SGS =
      "env JAVA_HOME=\"$PWD/jre\" PATH=\"$PWD/tools\" JAVA_OPTS='-XX:TieredStopAtLevel=1"
          + " -XX:+UseSerialGC' \"ann's sgs/bin/sgs\" ";
  private static final String SNOWMAN = " \"ann's sgs/conf/app.properties\"";

  @TempDir static Path folder;

  @BeforeAll
  static void unpack() throws Exception {
    Shell.require("tar", "\"$JAVA_HOME/bin/jlink\"");
    Path archive = Path.of(System.getProperty("archive", "none")).toAbsolutePath();
    if (!Files.exists(archive)) {
      assertThat(System.getenv("CI")).as("CI, with no %s", archive).isNotEqualTo("true");
      assumeTrue(false, "There is no archive. Run this test by 'mvn package' or 'mvn verify'.");
    }
    Files.createSymbolicLink(folder.resolve("sgs.tar.gz"), archive);
    String jlink =
        Files.readAllLines(Path.of("../docs/reference/running.md")).stream()
            .filter(line -> line.startsWith("jlink "))
            .findFirst()
            .orElseThrow();
    Shell.run(
        folder,
        """
        mkdir "ann's sgs" tools
        tar -xzf sgs.tar.gz -C "ann's sgs" --strip-components 1
        for tool in bash cat dirname grep printf xargs; do ln -s "$(type -P $tool)" tools; done
        "$JAVA_HOME"/bin/%s -J-XX:TieredStopAtLevel=1
        """
            .formatted(jlink));
    assertThat(folder.resolve("jre/bin/javac")).doesNotExist();
  }

  @Test
  void theUnityPackageIsWhole() throws Exception {
    Path source = Path.of("../clients/csharp/Package").toAbsolutePath();
    Shell.run(folder, "diff -r \"ann's sgs/clients/csharp/Package\" '%s'".formatted(source));
  }

  @Test
  void theCSharpTestsHaveSkirmishsPresentTypes() throws Exception {
    assertThat(
            sgs("types --lang csharp --namespace Skirmish \"ann's sgs/conf/skirmish.properties\""))
        .contains(
            Files.readString(Path.of("../clients/csharp/Tests/Generated/Skirmish.cs")).strip());
  }

  @Test
  void skirmishIsServedAndItsPageHasItsTypes() throws Exception {
    String skirmish = " \"ann's sgs/conf/skirmish.properties\"";
    Process server = Shell.start(folder, SGS + "run -Dsgs.{net,web,admin}.port=0" + skirmish);
    try {
      String page = Shell.await(server, "is ready on.*(http://\\S+)").group(1);
      assertThat(get(page)).contains("<title>Skirmish");
      assertThat(sgs("types" + skirmish)).contains(get(page + "api.d.ts").strip());
    } finally {
      Shell.end(server);
    }
  }

  @Test
  void snowmanIsServedOnNioAndItsWorldChecked() throws Exception {
    Process server =
        Shell.start(
            folder,
            SGS
                + "run -Dsgs.net.transport=nio -Dsgs.{net,web,admin,acceptor.text}.port=0"
                + SNOWMAN);
    try {
      MatchResult ready = Shell.await(server, ":(\\d+) \\(Line.*(http://\\S+)");
      assertThat(LineClient.talk(Integer.parseInt(ready.group(1)), "login ann"))
          .contains("welcome");
      assertThat(get(ready.group(2))).contains("<canvas");
      assertThat(get(ready.group(2) + "sgs/client.js")).contains("export class Client");
      server.toHandle().destroy();
      assertThat(server.waitFor()).isZero();
    } finally {
      Shell.end(server);
    }

    assertThat(sgs("store check" + SNOWMAN)).contains("The store is sound");
  }

  @Test
  void theDocsHaveNoDeadLinks() throws Exception {
    assertThat(DocLinksTest.brokenLinks(folder.resolve("ann's sgs"))).isEmpty();
  }

  @Test
  void theJavadocHasEveryPublicClassAndNoPrivatePackage() throws Exception {
    Path javadoc = folder.resolve("ann's sgs/docs/javadoc");
    assertThat(Files.readAllLines(Path.of("../api/java.txt")))
        .filteredOn(line -> line.startsWith("io.sgs."))
        .map(line -> line.substring(0, line.indexOf(':')).replace('.', '/').replace('$', '.'))
        .isNotEmpty()
        .allSatisfy(name -> assertThat(javadoc.resolve(name + ".html")).exists());
    assertThat(javadoc.resolve("io/sgs/engine")).doesNotExist();
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  @DisabledIfSystemProperty(named = "aarch64", matches = ".*")
  void theLinuxArchiveIsSmallAndLacksOnlyOtherPlatformsLibraries() throws Exception {
    Path archive = Path.of(System.getProperty("linuxArchive")).toAbsolutePath();
    assertThat(Files.size(archive)).isLessThan(50_000_000);
    Files.createSymbolicLink(folder.resolve("linux.tar.gz"), archive);
    Shell.run(folder, "mkdir linux && tar -xzf linux.tar.gz -C linux --strip-components 1");
    assertThat(Shell.run(folder, "diff -rq \"ann's sgs/lib\" linux/lib || true").lines())
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).contains("Only in", "epoll", "aarch_64"),
            line -> assertThat(line).contains("Only in", "quic", "linux-aarch_64"),
            line -> assertThat(line).contains("Only in", "quic", "osx-aarch_64"),
            line -> assertThat(line).contains("Only in", "quic", "osx-x86_64"),
            line -> assertThat(line).contains("Only in", "quic", "windows-x86_64"),
            line -> assertThat(line).contains("rocksdbjni", "differ"));

    String run = "run -Dsgs.net.transport=epoll -Dsgs.{net,web,admin,acceptor.text}.port=0";
    Process server = Shell.start(folder, (SGS + run + SNOWMAN).replace("ann's sgs", "linux"));
    try {
      int port = Integer.parseInt(Shell.await(server, ":(\\d+) \\(Line").group(1));
      assertThat(LineClient.talk(port, "login ann")).contains("welcome");
    } finally {
      Shell.end(server);
    }
  }

  @Test
  void theToolsRun() throws Exception {
    assertThat(sgs("version")).matches("SGS \\d+\\.\\d+\\S+ on Java \\S+\n");
    assertThat(
            sgs(
                "load echo --clients 2 --warmup 0 --duration 100ms --transport tls -J-XX:TieredStopAtLevel=1"))
        .contains("p99");
    assertThat(sgs("bench -l")).contains("CodecBenchmark");
    assertThat(sgs("simulate --help")).contains("--seed");
  }

  @Test
  void aGameGetsTheServersLibrariesAndNotTheTools() throws Exception {
    assertThat(sgs("classpath"))
        .contains("ann's sgs/lib/sgs-server.jar", "sgs-client.jar", "rocksdbjni")
        .doesNotContain("snowman", "sgs-perf", "jmh-core", "junit-jupiter", "commons-math");
  }

  @Test
  void aNewProjectIsTheSameAsFromACheckout() throws Exception {
    sgs("new packed/game");
    Shell.run(folder, "\"$SGS\" new built/game");

    assertThat(Shell.run(folder, "diff -r -x '*.jar' -x README.md packed built")).isEmpty();
    assertThat(Shell.run(folder, "ls packed/game/sgs"))
        .isEqualTo(Shell.run(folder, "ls built/game/sgs"));
  }

  private static String sgs(String arguments) throws Exception {
    return Shell.run(folder, SGS + arguments);
  }

  private static String get(String url) throws IOException {
    try (InputStream page = URI.create(url).toURL().openStream()) {
      return new String(page.readAllBytes(), UTF_8);
    }
  }
}
