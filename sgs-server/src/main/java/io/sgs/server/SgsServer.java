package io.sgs.server;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.boot.BootException;
import io.sgs.engine.boot.Node;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A server started from Java. Several can run in one JVM, each with a data folder of its own.
 *
 * <pre>{@code
 * var settings = new Properties();
 * settings.setProperty("sgs.app.name", "Chat");
 * settings.setProperty("sgs.app.listener", Chat.class.getName());
 * settings.setProperty("sgs.net.port", "0");
 * try (var server = SgsServer.start(settings)) {
 *   connectTo(server.port());
 * }
 * }</pre>
 */
public final class SgsServer implements AutoCloseable {
  private final Node node;

  private SgsServer(Node node) {
    this.node = node;
  }

  /**
   * Starts a server, and returns once it takes logins. System properties are not read, and relative
   * paths count from the working directory.
   *
   * @throws StartupException if it cannot start
   */
  public static SgsServer start(Properties settings) {
    return start(() -> Config.of(settings));
  }

  /**
   * Starts a server from a properties file, as {@code sgs run} does.
   *
   * @throws StartupException if it cannot start
   */
  public static SgsServer start(Path file) {
    return start(() -> Config.load(file, new Properties()));
  }

  private static SgsServer start(Supplier<Config> config) {
    try {
      return new SgsServer(Node.start(config.get()));
    } catch (ConfigException | BootException failure) {
      throw new StartupException(requireNonNull(failure.getMessage()), failure.getCause());
    }
  }

  /** The port of {@code sgs.net.port}; the real one, if that is 0. */
  public int port() {
    return node.port();
  }

  /**
   * The port of {@code sgs.acceptor.NAME.port}; the real one, if that is 0.
   *
   * @throws IllegalArgumentException if no acceptor has this name
   */
  public int port(String acceptorName) {
    return node.port(acceptorName);
  }

  /**
   * The port of {@code sgs.web.port}; the real one, if that is 0.
   *
   * @throws IllegalStateException if it is not set
   */
  public int webPort() {
    return node.webPort();
  }

  /**
   * The port of {@code sgs.admin.port}; the real one, if that is 0.
   *
   * @throws IllegalStateException if it is not set
   */
  public int adminPort() {
    return node.adminPort();
  }

  /** Completes once the server has stopped; exceptionally if it had to, as when its disk fails. */
  public CompletableFuture<@Nullable Void> termination() {
    return node.termination().copy();
  }

  /**
   * Finishes what is in flight, delivers its replies, and stops. Sessions get {@code disconnected}
   * after the next start, except for resumable ones, which carry on.
   */
  @Override
  public void close() {
    node.close();
  }
}
