package io.sgs.testsupport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A real nginx, as one process that keeps all its files in one folder. */
public final class Nginx implements AutoCloseable {
  private static final String CONFIG =
      """
      daemon off;
      master_process off;
      pid nginx.pid;
      error_log stderr;
      events {}
      http {
        access_log access.log;
        client_body_temp_path body;
        proxy_temp_path proxy;
        fastcgi_temp_path fastcgi;
        uwsgi_temp_path uwsgi;
        scgi_temp_path scgi;
      %s
      }
      """;

  private final Process process;
  private final int port;

  private Nginx(Process process, int port) {
    this.process = process;
    this.port = port;
  }

  /**
   * Returns once nginx listens. Without nginx the test is skipped, or fails if {@code CI=true}.
   *
   * @param folder gets nginx.conf, error.log and access.log, and is the base of relative paths
   * @param http given a free port of 127.0.0.1, returns the contents of the {@code http} block
   */
  public static Nginx start(Path folder, IntFunction<String> http)
      throws IOException, InterruptedException {
    String program = find("nginx");
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path home = Files.createDirectories(folder).toAbsolutePath();
    Files.writeString(home.resolve("nginx.conf"), CONFIG.formatted(http.apply(port)));
    Path log = home.resolve("error.log");
    Path pid = home.resolve("nginx.pid");
    Files.deleteIfExists(pid);
    Process process =
        new ProcessBuilder(program, "-p", home + "/", "-c", "nginx.conf")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    // The pid file is written after the ports are bound, and nginx gives no other sign.
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (!Files.exists(pid)) {
      if (process.waitFor(10, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
        process.destroyForcibly();
        throw new AssertionError("nginx did not start:\n" + Files.readString(log));
      }
    }
    return new Nginx(process, port);
  }

  /** Writes a self-signed cert.pem for localhost and 127.0.0.1, and its key.pem. */
  public static void writeCertificate(Path folder) throws IOException, InterruptedException {
    String command =
        " req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
            + " -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -keyout key.pem -out cert.pem";
    Path log = Files.createDirectories(folder).resolve("openssl.log");
    Process openssl =
        new ProcessBuilder((find("openssl") + command).split(" "))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(openssl.waitFor()).as(Files.readString(log)).isZero();
  }

  /** Debian puts nginx in /usr/sbin, which only root has on the PATH. */
  private static String find(String name) {
    String path = System.getenv("PATH") + File.pathSeparator + "/usr/sbin";
    Optional<Path> found =
        Stream.of(path.split(File.pathSeparator))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    String advice = "Install " + name + " to run this test.";
    assertThat(found.isPresent() || !"true".equals(System.getenv("CI"))).as(advice).isTrue();
    assumeTrue(found.isPresent(), advice);
    return found.orElseThrow().toString();
  }

  public int port() {
    return port;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
