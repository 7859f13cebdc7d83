package io.sgs.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.web.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The playground in Chromium, against {@code sgs dev}. The developer's side is in src/test/js. */
@Tag("slow")
class PlaygroundTest {
  @TempDir Path folder;

  @Test
  void aDeveloperPlaysAsSeveralPlayersThroughASwapABadNetworkAndADay() throws Exception {
    Programs.require(
        Files.isDirectory(Path.of("../node_modules/playwright-core")),
        "Run npm ci to run this test.");
    var node =
        new ProcessBuilder(
            Programs.find("node"), "src/test/js/playground.js", Programs.find("chromium"));
    String source = Files.readString(Path.of("src/test/resources/playground/Fair.java"));
    compile(source, "classes");
    compile(source.replace("// NEXT ", ""), "next");
    Files.writeString(
        folder.resolve("app.properties"),
        """
        sgs.app.name=Fair
        sgs.app.listener=Fair
        sgs.app.classpath=classes
        sgs.app.root=data
        sgs.net.address=127.0.0.1
        sgs.net.port=0
        sgs.web.port=0
        """);

    try (Child dev = Child.sgs(folder, "dev", "app.properties")) {
      Matcher url = Pattern.compile("http://[\\d.:]+/").matcher(dev.awaitLine("is ready on"));
      assertThat(url.find()).isTrue();
      node.command().add(url.group() + "sgs/dev/");
      node.environment().put("SGS_GAME", folder.toString());

      Programs.run(node);
    }
  }

  private void compile(String source, String into) throws IOException {
    String file = Files.writeString(folder.resolve("Fair.java"), source).toString();
    String output = folder.resolve(into).toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", output, file))
        .isZero();
  }
}
