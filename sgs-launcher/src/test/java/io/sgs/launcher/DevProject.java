package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import io.sgs.client.ClientChannel;
import io.sgs.client.ClientChannelListener;
import io.sgs.client.simple.SimpleClient;
import io.sgs.client.simple.SimpleClientListener;
import java.io.File;
import java.io.IOException;
import java.net.PasswordAuthentication;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;

/**
 * A small Maven project under {@code sgs dev}, with one player. The game is the class {@code
 * game.G}, whose members a test gives. Its method {@code answer(text)} answers each message. A
 * script stands in for Maven, and counts its runs.
 */
final class DevProject implements AutoCloseable {
  static final String SOURCE = "src/main/java/game/G.java";

  /** The line of the source on which a test's members begin. */
  static final int FIRST_LINE = 13;

  private static final HttpClient HTTP = HttpClient.newHttpClient();

  final Path folder;
  Child dev;
  private String url;
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
  private SimpleClient client;

  DevProject(Path folder, String members, String... settings) throws IOException {
    this.folder = folder;
    write("pom.xml", "<project><maven.compiler.release>17</maven.compiler.release></project>");
    write(
        "libraries",
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getProperty("java.class.path"))
            .filter(entry -> entry.matches(".*(sgs-server|sgs-rooms|jspecify).*"))
            .map(entry -> "   a:b:jar:1:provided:" + entry + "\n")
            .collect(joining()));
    write("mvnw", "#!/bin/sh\necho run >>maven-runs; cp libraries target/sgs-dev/libraries.txt\n");
    assertThat(folder.resolve("mvnw").toFile().setExecutable(true)).isTrue();
    configure(settings);
    save(members);
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  void configure(String... settings) throws IOException {
    write(
        "app.properties",
        """
        sgs.app.name=Test
        sgs.app.listener=game.G
        sgs.net.address=127.0.0.1
        sgs.net.port=0
        sgs.shutdown.timeout=1 s
        """
            + String.join("\n", settings));
  }

  void save(String members) throws IOException {
    write(
        SOURCE,
        """
        package game;
        import static java.nio.charset.StandardCharsets.UTF_8;
        import io.sgs.app.*; import io.sgs.rooms.*; import java.io.*; import java.util.*;
        public class G implements AppListener, Serializable {
          static DataManager data() { return AppContext.getDataManager(); }
          static TaskManager tasks() { return AppContext.getTaskManager(); }
          static void tell(Object text) { AppContext.getManager(OnlinePlayers.class).send("ann", UTF_8.encode("" + text)); }
          public void initialize(Properties settings) {}
          public ClientSessionListener loggedIn(ClientSession session) { return new Player(); }
          static class Player implements ClientSessionListener, Serializable {
            public void receivedMessage(java.nio.ByteBuffer text) { tell(answer(UTF_8.decode(text).toString())); }
            public void disconnected(boolean graceful) {} }
        %s
        }
        """
            .formatted(members));
  }

  /** Starts the command with the options that the bootstrap gives, and a debugger's port. */
  void start(String... options) throws IOException {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED",
                "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "dev",
                "app.properties"));
    command.addAll(List.of(options));
    dev = new Child(new ProcessBuilder(command), folder);
  }

  /** Waits for the line that has the address of the routes. */
  void awaitRoutes() throws Exception {
    String line = dev.awaitLine("/sgs/dev/");
    url = line.substring(line.indexOf("http://"));
  }

  String awaitLive() throws Exception {
    return dev.awaitLine("is live after");
  }

  HttpResponse<String> ask(String method, String route) throws Exception {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url).resolve(route))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  JsonNode status() throws Exception {
    return new ObjectMapper().readTree(ask("GET", "status").body());
  }

  /** Waits for the first boot, and logs in with a session that resumes. */
  void play(int heartbeatMillis) throws Exception {
    String ready = dev.awaitLine("is ready on");
    awaitRoutes();
    awaitLive();
    var port = Pattern.compile(":(\\d+) \\(").matcher(ready).results().findFirst().orElseThrow();
    var properties = new Properties();
    properties.setProperty("host", "127.0.0.1");
    properties.setProperty("port", port.group(1));
    properties.setProperty("resume", "true");
    properties.setProperty("heartbeatMillis", Integer.toString(heartbeatMillis));
    client = new SimpleClient(new Ann());
    client.login(properties);
    assertThat(next()).isEqualTo("logged in");
  }

  void send(String text) throws IOException {
    client.send(UTF_8.encode(text));
  }

  String answerTo(String text) throws Exception {
    send(text);
    return next();
  }

  String next() throws InterruptedException {
    return heard.poll(60, SECONDS);
  }

  @Override
  public void close() {
    if (client != null && client.isConnected()) {
      client.logout(true);
    }
    dev.close();
  }

  private final class Ann implements SimpleClientListener {
    @Override
    public PasswordAuthentication getPasswordAuthentication() {
      return new PasswordAuthentication("ann", new char[0]);
    }

    @Override
    public void loggedIn() {
      heard.add("logged in");
    }

    @Override
    public void loginFailed(String reason) {
      heard.add("refused: " + reason);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      heard.add(UTF_8.decode(message).toString());
    }

    @Override
    public ClientChannelListener joinedChannel(ClientChannel channel) {
      throw new AssertionError("The game has no channels.");
    }

    @Override
    public void reconnecting() {}

    @Override
    public void reconnected() {}

    @Override
    public void disconnected(boolean graceful, String reason) {
      heard.add("disconnected: " + reason);
    }
  }
}
