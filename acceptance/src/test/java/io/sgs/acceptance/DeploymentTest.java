package io.sgs.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sgs.acceptance.ContainerImage.Container;
import io.sgs.testsupport.Nginx;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/deploying.md, and takes the settings, secret and nginx configuration from it. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 8, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class DeploymentTest {
  /** nginx connects from here, so that its address differs from the player's. */
  private static final String PROXY = "127.0.0.2";

  private static final long MEMORY_BYTES = 1L << 30;

  private final List<Process> started = new ArrayList<>();

  @TempDir Path folder;
  private int webPort;
  private int adminPort;

  @BeforeEach
  void prepare() throws Exception {
    Shell.require("buildah", "mvn", "node", "chromium", "curl", "openssl");
    assumeTrue(
        Shell.run(folder, "id -u").equals("0\n") || "true".equals(System.getenv("CI")),
        "Only root can give the container's files to its user.");
  }

  @AfterEach
  void endProcesses() {
    started.forEach(Shell::end);
  }

  @Test
  void aNewProjectIsPlayedFromItsImageBehindNginxThroughARestart() throws Exception {
    // Nothing that this user writes is readable by the container's user by chance.
    Shell.run(folder, "\"$SGS\" version; umask 077; \"$SGS\" new village");
    Path project = folder.resolve("village");
    Shell.run(project, "umask 077\n" + block("sh", "secrets/admin_token 32"));
    Path secret = project.resolve("secrets/admin_token");
    var image = new ContainerImage(project, folder.resolve("image"));
    List<String> variables = variables();

    Container first = image.create(variables, secret);
    assertThat(first.isHealthy()).isFalse();
    Process server = start(first);
    assertThat(first.isHealthy()).isTrue();
    first.exec("bash -c '[[ $UID != 0 && ! -w . && ! -w server && ! -w app.properties ]]'");

    try (Nginx nginx = startNginx()) {
      Process browser =
          Shell.start(
              Path.of("."),
              "node src/test/js/deployed.js https://localhost:%d/play \"$(command -v chromium)\""
                  .formatted(nginx.port()));
      started.add(browser);
      Shell.await(browser, "^Ann has an apple");
      assertThat(
              Shell.run(
                  project,
                  "curl -sS -H \"Authorization: Bearer $(cat secrets/admin_token)\" 127.0.0.1:%d/api/players"
                      .formatted(adminPort)))
          .contains("\"ann\"", "\"127.0.0.1\"")
          .doesNotContain(PROXY);
      first.exec(commandInContainer("Main store backup"));
      assertThat(folder.resolve("image/backups")).isNotEmptyDirectory();
      assertThat(first.exec(commandInContainer("Main reload"))).contains("is serving");

      ContainerImage.firstProcess(server).destroy();
      Shell.await(server, "Stopping, once the work in flight is done");
      assertThat(server.waitFor()).isZero();
      Shell.await(browser, "^Ann is reconnecting");

      start(image.create(variables, secret));
      Shell.await(browser, "^Ann has kept her apple");
      assertThat(browser.waitFor()).isZero();
    }
  }

  private Process start(Container container) throws IOException {
    Process server = container.start();
    started.add(server);
    assertThat(Long.parseLong(Shell.await(server, "-XX:MaxHeapSize=(\\d+)").group(1)))
        .isBetween(MEMORY_BYTES / 2, MEMORY_BYTES - (160 << 20));
    Shell.await(server, "village is ready");
    return server;
  }

  /** The container shares this machine's network, so it gets free ports of the loopback address. */
  private List<String> variables() throws IOException {
    try (var web = new ServerSocket(0);
        var admin = new ServerSocket(0)) {
      webPort = web.getLocalPort();
      adminPort = admin.getLocalPort();
    }
    return (block("ini", "_FILE").replace("172.16.0.0/12", PROXY).replace("0.0.0.0", "127.0.0.1")
            + block("ini", "SGS_APP_AUTHENTICATORS")
            + """
            SGS_NET_ADDRESS=127.0.0.1
            SGS_NET_PORT=0
            SGS_WEB_PORT=%d
            SGS_ADMIN_PORT=%d
            JDK_JAVA_OPTIONS=-XX:MaxRAM=%d -XX:+PrintCommandLineFlags -XX:TieredStopAtLevel=1
            """
                .formatted(webPort, adminPort, MEMORY_BYTES))
        .lines()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }

  private Nginx startNginx() throws IOException, InterruptedException {
    Path home = folder.resolve("nginx");
    Nginx.writeCertificate(home);
    String config =
        block("nginx", "")
            .replaceFirst("/\\S+/fullchain.pem", "cert.pem")
            .replaceFirst("/\\S+/privkey.pem", "key.pem")
            .replace(":8080", ":" + webPort);
    return Nginx.start(
        home,
        port ->
            "proxy_bind "
                + PROXY
                + ";\n"
                + config.replace("listen 443", "listen 127.0.0.1:" + port));
  }

  /** The command with this text in it that the page gives to "docker exec". */
  private static String commandInContainer(String text) throws IOException {
    return block("sh", text)
        .lines()
        .filter(line -> line.contains(text))
        .findFirst()
        .orElseThrow()
        .substring("docker exec village ".length());
  }

  /** The page's first block in a language that has the text in it. */
  private static String block(String language, String text) throws IOException {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(Path.of("../docs/deploying.md")))
        .results()
        .map(found -> found.group(1))
        .filter(code -> code.contains(text))
        .findFirst()
        .orElseThrow();
  }
}
