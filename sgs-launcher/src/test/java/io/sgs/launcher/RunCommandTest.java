package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.Scanner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Starts real server processes. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class RunCommandTest {
  private static final String READY = "127.0.0.1:";

  @TempDir Path folder;

  /** Does at its first boot what the property "act" says. */
  public static final class Game implements AppListener, Serializable {
    @Override
    public void initialize(Properties props) {
      java.util.logging.Logger.getLogger("game").info("initializing\nforged");
      switch (props.getProperty("act", "")) {
        case "throw" -> throw new IllegalStateException("no map\nforged");
        case "wait" -> new Scanner(System.in, UTF_8).nextLine();
        default -> {}
      }
    }

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      return null;
    }
  }

  @BeforeEach
  void writeFile() throws IOException {
    Files.writeString(
        folder.resolve("app.properties"),
        "sgs.app.name=Test\nsgs.net.address=127.0.0.1\nsgs.net.port=0\nsgs.app.listener="
            + Game.class.getName());
  }

  @Test
  void aServerHoldsItsFolderUntilASignalStopsItCleanly() throws Exception {
    try (Child server = run("app.properties")) {
      assertThat(server.awaitLine("initializing"))
          .endsWith("game: initializing\\nforged")
          .contains("INFO");
      server.awaitLine(READY);
      assertThat(refusal("app.properties")).contains("another server", "sgs.app.root");
      server.terminate();
      assertThat(server.exitStatus()).isZero();
      assertThat(server.errors()).isEmpty();
    }
  }

  @Test
  void aSignalDuringStartUpLetsItFinishFirst() throws Exception {
    try (Child server = run("-Dact=wait", "-Dsgs.shutdown.timeout=1 min", "app.properties")) {
      server.awaitLine("initializing");
      server.terminate();
      server.type("go on");
      assertThat(server.exitStatus()).isZero();
    }
  }

  @Test
  void aSignalEndsAStartUpThatHangs() throws Exception {
    try (Child server = run("-Dact=wait", "-Dsgs.shutdown.timeout=10 ms", "app.properties")) {
      server.awaitLine("initializing");
      server.terminate();
      assertThat(server.exitStatus()).isOne();
      assertThat(server.errors())
          .singleElement()
          .asString()
          .contains("before start-up had finished");
    }
  }

  @Test
  void aWrongSetUpIsOneLineAndCreatesNoData() throws Exception {
    assertThat(refusal("none.properties")).contains("There is no file", "none.properties");
    assertThat(refusal("-Dsgs.net.prot=1", "app.properties"))
        .contains("Did you mean sgs.net.port?");
    assertThat(refusal("-Dsgs.app.listener=no.Such", "app.properties"))
        .contains("no.Such", "sgs.app.classpath");
    assertThat(refusal("-Dsgs.app.root=app.properties", "app.properties"))
        .contains("app.properties is not a folder", "sgs.app.root");
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void aPortInUseIsOneLineAndRunsNoGameCode() throws Exception {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(refusal("-Dsgs.net.port=" + taken.getLocalPort(), "app.properties"))
          .contains("" + taken.getLocalPort(), "sgs.net.port");
    }
  }

  @Test
  void aFailureInGameCodeShowsItsStack() throws Exception {
    try (Child server = run("-Dact=throw", "app.properties")) {
      assertThat(server.exitStatus()).isOne();
      assertThat(server.errors()).hasSize(1);
      assertThat(server.output())
          .anyMatch(line -> line.contains("Game.initialize(RunCommandTest.java"))
          .noneMatch(line -> line.startsWith("forged"));
    }
  }

  @Test
  void aWrongCommandLineDoesNotRepeatValues() throws Exception {
    try (Child server = run("app.properties", "secret=hunter2")) {
      assertThat(server.exitStatus()).isEqualTo(2);
      assertThat(server.errors())
          .singleElement()
          .asString()
          .contains("Usage")
          .doesNotContain("hunter2");
    }
  }

  private String refusal(String... arguments) throws Exception {
    try (Child server = run(arguments)) {
      assertThat(server.exitStatus()).isOne();
      assertThat(server.output())
          .noneMatch(line -> line.contains("\tat ") || line.contains("initializing"));
      assertThat(server.errors()).hasSize(1);
      return server.errors().get(0);
    }
  }

  private Child run(String... arguments) throws IOException {
    return Child.server(folder, arguments);
  }
}
