package io.sgs.engine.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.engine.testing.LineClient;
import io.sgs.engine.web.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real server and page. The operator's side of each story is in src/test/js. */
@Tag("slow")
class ConsoleTest {
  private static final String TOKEN = "the-same-after-a-restart";

  @TempDir Path root;

  @Test
  void anOperatorFindsTheHotObjectDisconnectsAPlayerAndDrains() throws Exception {
    ProcessBuilder node = script("console.js");
    String backups = "sgs.backup.folder=" + root.resolve("backups");
    try (var bazaar = new Bazaar(root.resolve("data"), "sgs.web.port=0", backups)) {
      LineClient marked = bazaar.logIn(Bazaar.MARKUP);
      Bazaar.race(marked, bazaar.logIn("bob"), "main", 3);
      marked.type("send nap").next();
      node.environment().put("SGS_URL", bazaar.url());
      node.environment().put("SGS_TOKEN", bazaar.token());
      node.environment().put("SGS_WEB_URL", "http://127.0.0.1:" + bazaar.server.webPort() + "/");

      Programs.run(node);

      assertThat(bazaar.get("api/players"))
          .contains("'Dropped'", "'bob'")
          .doesNotContain(Bazaar.MARKUP);
      assertThat(bazaar.get("ready")).isEqualTo("503 draining");
      assertThat(root.resolve("backups")).isNotEmptyDirectory();
    }
  }

  @Test
  void thePageShowsNothingStaleWhileTheServerIsAwayOrOnceItIsBack() throws Exception {
    Path data = root.resolve("data");
    Path errors = root.resolve("errors.log");
    ProcessBuilder node = script("outage.js").redirectError(errors.toFile());
    var bazaar = new Bazaar(data, "sgs.admin.token=" + TOKEN);
    String samePort = "sgs.admin.port=" + bazaar.server.adminPort();
    node.environment().put("SGS_URL", bazaar.url());
    node.environment().put("SGS_TOKEN", TOKEN);
    bazaar.logIn("ann");
    Process page = node.start();
    try {
      for (String order; (order = page.inputReader(UTF_8).readLine()) != null; ) {
        bazaar.close();
        if (order.equals("start")) {
          bazaar = new Bazaar(data, "sgs.admin.token=" + TOKEN, samePort);
          bazaar.logIn("bob");
        }
      }
      assertThat(page.waitFor()).as(Files.readString(errors)).isZero();
    } finally {
      page.descendants().forEach(ProcessHandle::destroyForcibly);
      page.destroyForcibly();
      bazaar.close();
    }
  }

  private static ProcessBuilder script(String name) {
    Programs.require(
        Files.isDirectory(Path.of("../node_modules/playwright-core")),
        "Run npm ci to run this test.");
    return new ProcessBuilder(
        Programs.find("node"), "src/test/js/" + name, Programs.find("chromium"));
  }
}
