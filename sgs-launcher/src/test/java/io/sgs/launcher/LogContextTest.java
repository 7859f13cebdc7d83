package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.CurrentTransaction;
import io.sgs.app.Task;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** Starts real server processes, whose game logs for a player and then fails in a task. */
@Tag("slow")
class LogContextTest {
  @TempDir Path folder;

  record Doomed() implements Task, Serializable {
    @Override
    public void run() {
      throw new IllegalStateException("no luck");
    }
  }

  public static final class Game implements AppListener, Serializable {
    @Override
    public void initialize(Properties props) {}

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      LoggerFactory.getLogger("game").info("hello {}", "\"you\"\nforged");
      AppContext.getTaskManager().scheduleTask(new Doomed());
      AppContext.getManager(CurrentTransaction.class).setName("hall.greet");
      LoggerFactory.getLogger("game").info("now named");
      return null;
    }
  }

  @BeforeEach
  void writeFile() throws IOException {
    Files.writeString(
        folder.resolve("app.properties"),
        "sgs.app.name=Test\nsgs.net.address=127.0.0.1\nsgs.net.port=0\nsgs.net.protocol=line\nsgs.app.listener="
            + Game.class.getName());
  }

  @Test
  void jsonLinesCarryThePlayerAndTheTaskAndNeverTheToken() throws Exception {
    try (Child server =
            Child.server(folder, "-Dsgs.log.format=json", "-Dsgs.admin.port=0", "app.properties");
        Socket unused = logIn(server)) {
      assertThat(strings(server.awaitLine("hello")))
          .containsEntry("formattedMessage", "hello \"you\"\nforged")
          .containsEntry("level", "INFO")
          .containsEntry("sgs.player", "a\"nn")
          .containsEntry("sgs.task", Game.class.getName());
      assertThat(strings(server.awaitLine("now named"))).containsEntry("sgs.task", "hall.greet");
      assertThat(strings(server.awaitLine("no luck")))
          .containsEntry("sgs.player", "a\"nn")
          .containsEntry("sgs.task", Doomed.class.getName());
      String token = Files.readString(folder.resolve("data/admin.token")).strip();
      server.terminate();
      assertThat(server.output())
          .anyMatch(line -> line.contains("admin.token"))
          .noneMatch(line -> line.contains(token));
    }
  }

  @Test
  void aPlainLineLeavesOutAPackageAndNothingOfAName() throws Exception {
    try (Child server = Child.server(folder, "app.properties");
        Socket unused = logIn(server)) {
      assertThat(server.awaitLine("hello")).contains(" LogContextTest$Game for ");
      assertThat(server.awaitLine("now named")).contains(" hall.greet for ");
    }
  }

  @Test
  void aUsersOwnLogbackFileGetsTheMdc() throws Exception {
    Files.writeString(
        folder.resolve("own.xml"),
        """
        <configuration>
          <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
            <encoder><pattern>%X{sgs.player}/%X{sgs.task}/%m%n</pattern></encoder>
          </appender>
          <root level="info"><appender-ref ref="out"/></root>
        </configuration>
        """);
    try (Child server =
            Child.server(folder, "-Dlogback.configurationFile=own.xml", "app.properties");
        Socket unused = logIn(server)) {
      assertThat(server.awaitLine("hello")).startsWith("a\"nn/" + Game.class.getName() + "/");
    }
  }

  private static Socket logIn(Child server) throws Exception {
    String port = server.awaitLine("is ready").replaceFirst(".*127.0.0.1:(\\d+).*", "$1");
    var socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
    socket.getOutputStream().write("login a\"nn\n".getBytes(UTF_8));
    return socket;
  }

  /** The string fields at any depth. */
  private static Map<String, String> strings(String line) throws IOException {
    var fields = new HashMap<String, String>();
    try (JsonParser json = new JsonFactory().createParser(line)) {
      while (json.nextToken() != null) {
        if (json.hasToken(JsonToken.VALUE_STRING)) {
          fields.put(json.currentName(), json.getText());
        }
      }
    }
    return fields;
  }
}
