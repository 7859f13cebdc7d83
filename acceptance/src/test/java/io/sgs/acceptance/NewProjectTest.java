package io.sgs.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real bin/sgs and Maven, so the first test here may also have to build SGS. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 6, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class NewProjectTest {
  private static final Path TSC = Path.of("../node_modules/.bin/tsc");

  @TempDir Path folder;

  @BeforeEach
  void requireTools() throws Exception {
    Shell.require("mvn", "git");
  }

  @Test
  void aTeammatesCloneBuildsAndRunsByThePrintedCommands() throws Exception {
    List<String> commands =
        Shell.run(folder, "\"$SGS\" new \"ann's games/2048 mine\"")
            .lines()
            .filter(line -> line.startsWith("  "))
            .toList();
    assertThat(commands).hasSize(4);
    Path original = folder.toRealPath().resolve("ann's games/2048 mine");
    assertThat(Shell.run(folder, commands.get(0) + "; pwd")).isEqualTo(original + "\n");

    Path clone = commitAndClone(original);
    String build = Shell.run(clone, commands.get(2) + " --batch-mode --no-transfer-progress");
    assertThat(build).contains("Tests run: 9, Failures: 0").doesNotContain("Some problems");

    String freePorts = " -Dsgs.{net,web,admin}.port=0";
    Shell.run(clone, commands.get(3) + freePorts + " --clients 5 --warmup 0s --duration 2s");
    Shell.run(clone, "rm web/api.d.ts; \"$SGS\" types app.properties web/api.d.ts");
    assertThat(Shell.run(clone, "git status --porcelain")).isEmpty();

    assertThatTheMainClassServesWithoutTheGamesJar(clone);

    Shell.require("node", "chromium", TSC.toString());
    assertThatTypeScriptChecksThePage(clone);
    Process server = Shell.start(clone, commands.get(1) + freePorts + " --debug-port 0");
    try {
      String url = urlOf(server);
      Shell.await(server, "The admin console is at http://127.0.0.1:");
      Shell.await(server, "is live after");
      String arguments = " %s \"$(command -v chromium)\" '%s'".formatted(url, clone);
      Shell.run(Path.of("."), "node src/test/js/village.js" + arguments);
      System.out.print(Shell.run(Path.of("."), "node src/test/js/village-edited.js" + arguments));
    } finally {
      Shell.end(server);
    }
  }

  /** An IDE compiles the classes, and runs them on the class path that the pom gives tests. */
  private static void assertThatTheMainClassServesWithoutTheGamesJar(Path project)
      throws Exception {
    Shell.run(
        project,
        "mvn -q dependency:build-classpath -Dmdep.outputFile=target/path; mv target/lib target/away");
    Process server =
        Shell.start(
            project,
            "\"$JAVA_HOME/bin/java\" -cp \"target/classes:target/test-classes:$(cat target/path)\""
                + " game2048mine.RunServer",
            Map.of("SGS_NET_PORT", "0", "SGS_WEB_PORT", "0", "SGS_ADMIN_PORT", "0"));
    try {
      assertThat(URI.create(urlOf(server)).toURL().openStream())
          .asString(UTF_8)
          .contains("<title>Village</title>");
    } finally {
      Shell.end(server);
    }
    Shell.run(project, "mv target/away target/lib");
  }

  /** Each line of the second script must be an error, or tsc objects to its comment. */
  private static void assertThatTypeScriptChecksThePage(Path project) throws Exception {
    Files.writeString(
        project.resolve("web/mistakes.js"),
        Stream.of(
                "client.request('Fly');",
                "client.request('Say');",
                "client.request('Say', { text: 1 });",
                "client.request('Cancel', { with: 'bob', more: true });",
                "client.request('Propose', { to: 'bob', gives: 'PEAR', wants: 'GEM' });",
                "client.on('Said', (said) => said.words);",
                "client.mirror('bag').get('GEM')?.weight;",
                "client.mirror('sky');",
                "room.entities('Dragon');",
                "room.entities('Walker').mine?.z;",
                "room.sendInput({ dx: '1' });")
            .collect(
                Collectors.joining(
                    "\n// @ts-expect-error\n",
                    """
                    import { RecordClient } from '/sgs/records.js';
                    import { RoomClient } from '/sgs/rooms.js';
                    /** @type {RecordClient<import('./api.js').Api>} */
                    const client = new RecordClient();
                    /** @type {RoomClient<import('./api.js').Rooms['Meadow']>} */
                    const room = new RoomClient(client);
                    // @ts-expect-error
                    """,
                    "\n")));
    assertThat(Shell.run(project, "'" + TSC.toAbsolutePath() + "' --listFiles"))
        .contains("web/game.js");
  }

  @Test
  void aGameIsBuiltAndServedWithItsOwnOldLibraries() throws Exception {
    Shell.run(folder, "\"$SGS\" new game");
    Path game = folder.resolve("game");
    replace(
        game.resolve("pom.xml"),
        "</dependencies>",
        """
        <dependency>
          <groupId>com.google.guava</groupId><artifactId>guava</artifactId><version>20.0</version>
        </dependency>
        <dependency>
          <groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId>
          <version>2.15.4</version>
        </dependency>
        </dependencies>
        """);
    // Later versions of Guava have no Objects.toStringHelper.
    Files.writeString(
        game.resolve("src/main/java/game/Old.java"),
        """
        package game;

        public class Old extends Village {
          @Override
          public void initialize(java.util.Properties settings) {
            System.out.println(com.google.common.base.Objects.toStringHelper("Jackson")
                .addValue(new com.fasterxml.jackson.databind.ObjectMapper().version()));
          }
        }
        """);
    assertThat(Shell.run(game, "mvn --batch-mode verify")).contains("Tests run: 9, Failures: 0");

    Process server =
        Shell.start(
            game,
            "\"$SGS\" run -Dsgs.app.listener=game.Old -Dsgs.{net,web,admin}.port=0 app.properties");
    try {
      assertThat(Shell.await(server, "Jackson\\{.*").group()).isEqualTo("Jackson{2.15.4}");
    } finally {
      Shell.end(server);
    }
  }

  private static void replace(Path file, String text, String replacement) throws IOException {
    Files.writeString(file, Files.readString(file).replace(text, replacement));
  }

  @Test
  void whatIsInTheWayIsLeftAlone() throws Exception {
    Path notes = Files.writeString(Files.createDirectory(folder.resolve("full")).resolve("a"), "b");

    assertRefused("full", "is not empty");
    assertRefused("full/a", "is a file");
    assertRefused("--update full", "has no copy of SGS");
    assertRefused("a:b", "no colon");
    assertThat(Shell.run(folder, "find . -mindepth 1").lines())
        .containsExactly("./full", "./full/a");
    assertThat(notes).hasContent("b");
  }

  @Test
  void anUpdateReplacesSgsAndNothingElse() throws Exception {
    Shell.run(folder, "\"$SGS\" new .");
    byte[] jar = Files.readAllBytes(folder.resolve("sgs/sgs-server.jar"));
    Files.writeString(folder.resolve("sgs/sgs-server.jar"), "old");
    Files.writeString(folder.resolve("pom.xml"), "mine");

    Shell.run(folder, "\"$SGS\" new --update .");
    assertThat(folder.resolve("sgs/sgs-server.jar")).hasBinaryContent(jar);
    assertThat(folder.resolve("pom.xml")).hasContent("mine");
  }

  private void assertRefused(String arguments, String why) throws Exception {
    Shell.Result result = Shell.attempt(folder, "\"$SGS\" new " + arguments);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.output()).contains(why).doesNotContain("Exception");
  }

  private Path commitAndClone(Path project) throws Exception {
    Shell.run(
        project,
        """
        export GIT_CONFIG_GLOBAL=/dev/null
        git init -q
        echo '*.jar' > .git/info/exclude
        git add .
        git -c user.name=test -c user.email=test@example.com commit -qm start
        git clone -q . '../../a clone'
        rm -rf sgs
        """);
    return folder.resolve("a clone");
  }

  private static String urlOf(Process server) throws IOException {
    return Shell.await(server, "is ready on .*(http://[\\d.:]+)").group(1);
  }
}
