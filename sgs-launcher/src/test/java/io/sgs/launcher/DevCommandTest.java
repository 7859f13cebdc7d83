package io.sgs.launcher;

import static io.sgs.launcher.DevProject.FIRST_LINE;
import static io.sgs.launcher.DevProject.SOURCE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class DevCommandTest {
  private static final long DAY = Duration.ofDays(1).toMillis();

  private static final String COUNT =
      "static class Count implements ManagedObject, Serializable { int n; }";
  private static final String COUNTER =
      COUNT
          + """
      public void started(Properties settings) {
        try { data().getBinding("c"); } catch (NameNotBoundException e) { data().setBinding("c", new Count()); }
      }
      static Object answer(String text) { return ((Count) data().getBinding("c")).n += 1; }
      """;

  private static final String UNFIT = COUNTER.replace("int n;", "String n = \"fresh\";");

  @TempDir Path folder;

  @Test
  void savesGoLiveAndProblemsAreShownWhileTheLastGoodBuildPlaysOn() throws Exception {
    try (var project = new DevProject(folder, "static Object answer(String text) { return x; }")) {
      project.start();
      project.dev.awaitLine(SOURCE + ":" + FIRST_LINE + ": cannot find symbol");
      project.awaitRoutes();
      assertThatTheProblemIs(project, "compile", "return x");
      assertThat(project.ask("GET", "../ws").statusCode()).isEqualTo(503);

      project.save(COUNTER);
      project.play(5000);
      assertThat(project.status().get("problems")).isEmpty();
      assertThat(project.answerTo("")).isEqualTo("1");

      project.save(
          "public void started(Properties p) { throw new Error(\"no\"); }\n"
              + answerOf("0")
              + COUNT);
      project.dev.awaitLine("plays on");
      assertThatTheProblemIs(project, "build", "new Error");
      assertThat(project.answerTo("")).isEqualTo("2");

      project.write("src/main/resources/game/word", "abc");
      project.save(
          """
          static Object answer(String text) { if (text.isEmpty()) throw new IllegalStateException("odd");
            try (var in = G.class.getResourceAsStream("word")) { return in.readAllBytes().length; } catch (IOException e) { return e; } }
          """
              + COUNT);
      project.awaitLive();
      project.send("");
      assertThat(project.answerTo("word")).isEqualTo("3");
      project.dev.awaitLine("sgs: " + SOURCE + ":" + FIRST_LINE + ": ");
      assertThatTheProblemIs(project, "exception", "odd");

      project.save(COUNTER);
      project.awaitLive();
      assertThat(folder.resolve("maven-runs")).hasContent("run");
      project.write(
          "pom.xml", "<project><maven.compiler.release>99</maven.compiler.release></project>");
      assertThat(project.dev.awaitLine("The compiler failed")).contains("99");
      project.write("pom.xml", "<project/>");
      project.awaitLive();
      assertThat(folder.resolve("maven-runs")).hasContent("run\nrun\nrun");

      project.configure("sgs.task.threads=3");
      assertThat(project.dev.awaitLine("Restarting")).contains("sgs.task.threads");
      project.awaitLive();
      assertThat(project.answerTo("")).isEqualTo("3");

      assertThatAFreshWorldIsOfferedOnThePage(project);
      project.dev.terminate();
      assertThat(project.dev.exitStatus()).isZero();
    }
  }

  private void assertThatAFreshWorldIsOfferedOnThePage(DevProject project) throws Exception {
    assertThat(project.ask("POST", "fresh-world").statusCode()).isEqualTo(409);
    project.save(UNFIT);
    project.dev.awaitLine("type 'fresh'");
    JsonNode before = project.status();
    assertThat(before.at("/problems/0/kind").asText()).isEqualTo("world");
    assertThat(project.answerTo("")).isEqualTo("4");

    assertThat(project.ask("POST", "fresh-world").statusCode()).isEqualTo(200);
    String moved = project.dev.awaitLine("The old world is now in ");
    assertThat(Path.of(moved.replaceAll(".* in |\\.$", ""))).isNotEmptyDirectory();
    project.awaitLive();
    assertThat(project.status().get("world")).isNotEqualTo(before.get("world"));
    assertThat(project.status().get("problems")).isEmpty();
    assertThat(project.next()).startsWith("disconnected");
  }

  private static String answerOf(String expression) {
    return "static Object answer(String text) { return " + expression + "; }\n";
  }

  private static void assertThatTheProblemIs(DevProject project, String kind, String source)
      throws Exception {
    JsonNode problems = project.status().get("problems");
    assertThat(problems).hasSize(1);
    assertThat(problems.at("/0/kind").asText()).isEqualTo(kind);
    assertThat(problems.at("/0/file").asText()).isEqualTo(SOURCE);
    assertThat(problems.at("/0/line").asInt()).isEqualTo(FIRST_LINE);
    assertThat(problems.at("/0/source").asText()).contains(source);
  }

  @Test
  void theClockFiresWhatFallsDueAndStaysWithItsWorld() throws Exception {
    String game =
        """
        record Call() implements Job<String>, Serializable { public String run(String key) { if (System.setProperty("tried", "") == null) throw new IllegalStateException("down"); return "job"; }
          public void succeeded(String result) { tell(result); } public void failed(Throwable cause) { tell(cause); }
          public java.time.Duration backoff(int failures) { return java.time.Duration.ofHours(50); } }
        record Ring(String name) implements Task, Serializable { public void run() { tell(name); } }
        static Object answer(String text) {
          if (text.equals("set")) {
            tasks().scheduleTask(new Ring("day"), 86_400_000L);
            tasks().scheduleTaskAt(new Ring("date"), tasks().now().plusSeconds(2 * 86_400));
            tasks().scheduleTask(new Ring("week"), 7 * 86_400_000L);
            AppContext.getManager(Jobs.class).submit(new Call());
          }
          return (tasks().now().toEpochMilli() - System.currentTimeMillis() + 3_600_000) / 86_400_000;
        }
        """;
    try (var project = new DevProject(folder, game)) {
      project.start();
      project.play(5000);
      assertThat(project.answerTo("set")).isEqualTo("0");
      project.dev.awaitLine("failed in attempt 1");
      assertThatTheProblemIs(project, "exception", "down");
      for (String wrong :
          new String[] {"", "0", "-5", "1e3", "" + (366 * DAY + 1), "9".repeat(30)}) {
        assertThat(project.ask("POST", "clock?millis=" + wrong).statusCode()).isEqualTo(400);
      }
      assertThat(project.ask("GET", "clock?millis=1").statusCode()).isEqualTo(405);
      for (String due : new String[] {"day", "date", "job"}) {
        assertThat(project.ask("POST", "clock?millis=" + DAY).statusCode()).isEqualTo(200);
        assertThat(project.next()).isEqualTo(due);
      }
      assertThat(project.answerTo("")).isEqualTo("3");
    }

    try (var project = new DevProject(folder, game)) {
      project.start();
      project.play(5000);
      assertThat(project.answerTo("")).isEqualTo("3");
      project.ask("POST", "clock?millis=" + 4 * DAY);
      assertThat(project.next()).isEqualTo("week");
      assertThat(folder.resolve("maven-runs")).hasContent("run");
      project.save(game + COUNTER.replace("answer", "unused"));
      project.awaitLive();
    }

    try (var project = new DevProject(folder, UNFIT)) {
      project.start();
      project.awaitRoutes();
      project.dev.awaitLine("type 'fresh'");
      assertThat(project.status().at("/problems/0/kind").asText()).isEqualTo("world");
      project.dev.type("fresh");
      project.play(5000);
      assertThat(project.answerTo("")).isEqualTo("fresh1");
      assertThat(project.status().get("aheadMillis").asLong()).isZero();
    }
  }

  @Test
  void aMendedEndlessLoopNeedsNoCtrlC() throws Exception {
    String loop = "while (true) java.util.concurrent.locks.LockSupport.park();";
    String stuck = "static Object answer(String text) { " + loop + " }\n";
    String hangs = "public void started(Properties p) { System.out.println(\"hanging\"); %s }";
    try (var project = new DevProject(folder, stuck + hangs.formatted(loop))) {
      project.start();
      project.dev.awaitLine("hanging");
      project.save(stuck);
      project.play(5000);
      project.send("");
      assertThat(project.dev.awaitLine("sgs: " + SOURCE + ":" + FIRST_LINE)).contains("is stuck");

      project.save(answerOf("\"mended\""));
      assertThat(project.next()).isEqualTo("mended");
    }
  }

  @Test
  void classesThatAnotherToolBuildsAreWatched() throws Exception {
    try (var project =
        new DevProject(folder, answerOf("1"), "sgs.app.classpath=out", "sgs.web.static=web")) {
      project.write("web/index.html", "<p>");
      project.start("--no-compile");
      project.dev.awaitLine("does not exist");
      compileInto("out");
      project.play(5000);
      assertThat(project.answerTo("")).isEqualTo("1");
      assertThat(project.ask("GET", "schema").statusCode()).isEqualTo(404);
      assertThat(project.ask("GET", "/").body()).startsWith("<p>").contains("/sgs/dev/live.js");

      project.save(answerOf("2"));
      compileInto("out");
      project.awaitLive();
      assertThat(project.answerTo("")).isEqualTo("2");
      assertThat(folder.resolve("maven-runs")).doesNotExist();
    }
    try (var project = new DevProject(folder, answerOf("3"), "sgs.app.classpath=out,gone/*")) {
      compileInto("ide");
      project.start("--classes", "ide");
      project.play(5000);
      assertThat(project.answerTo("")).isEqualTo("3");
    }
  }

  private void compileInto(String output) throws Exception {
    String classes = Files.createDirectories(folder.resolve(output)).toString();
    String source = folder.resolve(SOURCE).toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", classes, source))
        .isZero();
  }
}
