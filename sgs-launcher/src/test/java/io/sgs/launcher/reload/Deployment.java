package io.sgs.launcher.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Splitter;
import io.sgs.engine.boot.Node;
import io.sgs.engine.boot.ReloadException;
import io.sgs.engine.boot.ReloadException.Reason;
import io.sgs.engine.config.Config;
import io.sgs.engine.testing.LineClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * A server whose game is a jar that a test overwrites. The game is the class {@code game.G}, whose
 * members a test gives. Its method {@code answer(text)} answers each message.
 */
public final class Deployment implements AutoCloseable {
  /**
   * Game code calls {@link #pass} to wait for a test, which is how a test holds it at some point.
   */
  private static final Map<String, Semaphore> GATES = new ConcurrentHashMap<>();

  /** A game that adds one of its classes here has leaked its class loader. */
  public static final List<Object> KEPT = new CopyOnWriteArrayList<>();

  final Path folder;
  public final Node node;

  public Deployment(Path folder, String members, String... settings) throws IOException {
    this(folder, Node::start, members, settings);
  }

  Deployment(Path folder, Function<Config, Node> start, String members, String... settings)
      throws IOException {
    GATES.clear();
    this.folder = folder;
    configure(settings);
    build(members);
    node = start.apply(Config.load(folder.resolve("app.properties"), new Properties()));
  }

  public static void pass(String gate) {
    gate(gate + " reached").release();
    gate(gate).acquireUninterruptibly();
  }

  static void awaitArrival(String gate) throws InterruptedException {
    assertThat(arrivesWithin(gate, Duration.ofSeconds(60))).as(gate).isTrue();
  }

  static boolean arrivesWithin(String gate, Duration time) throws InterruptedException {
    return gate(gate + " reached").tryAcquire(time.toMillis(), TimeUnit.MILLISECONDS);
  }

  static void open(String gate) {
    gate(gate).release(1_000_000);
  }

  private static Semaphore gate(String name) {
    return GATES.computeIfAbsent(name, unused -> new Semaphore(0));
  }

  void configure(String... settings) throws IOException {
    Files.writeString(
        folder.resolve("app.properties"),
        """
        sgs.app.name=Test
        sgs.app.listener=game.G
        sgs.app.classpath=game.jar
        sgs.net.address=127.0.0.1
        sgs.net.port=0
        sgs.acceptor.line.address=127.0.0.1
        sgs.acceptor.line.port=0
        sgs.acceptor.line.protocol=line
        """
            + String.join("\n", settings));
  }

  /**
   * Overwrites the jar in place, as {@code cp} does. Text after {@code ---} is another public
   * class.
   */
  public void build(String members) throws IOException {
    Path classes = Files.createTempDirectory(folder, "classes");
    var arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
    List<String> parts = Splitter.on("---").splitToList(members);
    String game =
        """
        public class G implements AppListener, Serializable {
          private static final long serialVersionUID = 1;
          static DataManager data() { return AppContext.getDataManager(); }
          static void tell(String text) { AppContext.getManager(OnlinePlayers.class).send("ann", UTF_8.encode(text)); }
          public void initialize(Properties settings) {}
          public ClientSessionListener loggedIn(ClientSession session) { return new Player(); }
          static class Player implements ClientSessionListener, Serializable {
            public void receivedMessage(java.nio.ByteBuffer text) { tell("" + answer(UTF_8.decode(text).toString())); }
            public void messageFailed(java.nio.ByteBuffer text, Throwable cause) {
              tell("" + answer("failed " + (cause.getClass().getClassLoader() == G.class.getClassLoader())));
            }
            public void disconnected(boolean graceful) {}
          }
          %s
        }
        """
            .formatted(parts.get(0));
    for (String type : Stream.concat(Stream.of(game), parts.stream().skip(1)).toList()) {
      String name = type.strip().split(" ", 4)[2];
      String header =
          """
          package game;
          import static java.nio.charset.StandardCharsets.UTF_8;
          import static io.sgs.launcher.reload.Deployment.pass;
          import io.sgs.app.*; import io.sgs.rooms.*; import java.io.*; import java.util.*;
          """;
      arguments.add(Files.writeString(classes.resolve(name + ".java"), header + type).toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("game.jar")));
        Stream<Path> files = Files.list(classes)) {
      for (Path file : files.toList()) {
        jar.putNextEntry(new JarEntry("game/" + file.getFileName()));
        Files.copy(file, jar);
      }
    }
  }

  void reload(String members) throws IOException {
    build(members);
    node.reload();
  }

  /** Reloads a build that must be refused, and returns the refusal's message. */
  String refused(Reason reason, String members) throws IOException {
    build(members);
    return refused(reason);
  }

  String refused(Reason reason) {
    String before = node.build();
    ReloadException refusal = catchThrowableOfType(ReloadException.class, node::reload);
    assertThat(refusal).as("the refusal").isNotNull();
    assertThat(refusal.reason()).as(refusal.getMessage()).isEqualTo(reason);
    assertThat(node.build()).isEqualTo(before);
    return refusal.getMessage();
  }

  LineClient logIn() throws IOException {
    var client = new LineClient(node.port("line"));
    assertThat(client.type("login ann").next()).isEqualTo("welcome");
    return client;
  }

  static String ask(LineClient client, String text) throws IOException {
    return client.type("send " + text).next().replaceFirst("^message ", "");
  }

  @Override
  public void close() {
    GATES.values().forEach(gate -> gate.release(1_000_000));
    node.close();
  }
}
