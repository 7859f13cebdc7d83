package io.sgs.engine.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.testing.LineClient;
import io.sgs.engine.web.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real server and page. The operator's side of the story is in src/test/js/console.js. */
class ConsoleTest {
  @Test
  void anOperatorFindsTheHotObjectDisconnectsAPlayerAndDrains(@TempDir Path root) throws Exception {
    Programs.require(
        Files.isDirectory(Path.of("../node_modules/playwright-core")),
        "Run npm ci to run this test.");
    var node =
        new ProcessBuilder(
            Programs.find("node"), "src/test/js/console.js", Programs.find("chromium"));
    try (var bazaar = new Bazaar(root.resolve("data"))) {
      LineClient marked = bazaar.logIn(Bazaar.MARKUP);
      Bazaar.race(marked, bazaar.logIn("bob"), "main", 3);
      marked.type("send nap").next();
      node.environment().put("SGS_URL", bazaar.url());
      node.environment().put("SGS_TOKEN", bazaar.token());

      Programs.run(node);

      assertThat(bazaar.get("api/players")).contains("'bob'").doesNotContain(Bazaar.MARKUP);
      assertThat(bazaar.get("ready")).isEqualTo("503 draining");
    }
  }
}
