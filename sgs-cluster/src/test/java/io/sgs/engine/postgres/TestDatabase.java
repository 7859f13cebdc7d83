package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.ObjectArrays;
import io.sgs.engine.config.Config;
import io.sgs.engine.testing.TestWorld;
import io.sgs.perf.postgres.ScratchDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;

/** PostgreSQL for tests, which are skipped where it is missing, and fail there in CI. */
public final class TestDatabase {
  private static ScratchDatabase shared;

  private TestDatabase() {}

  /** The URL of an empty schema in the shared database. */
  public static String newWorld() {
    return shared().newWorld();
  }

  static Config config(String url, String... settings) {
    return Config.of(TestWorld.settings(ObjectArrays.concat("sgs.cluster.url=" + url, settings)));
  }

  static OwnConnection connect(String url) {
    return new OwnConnection(new Database(config(url)).source("test", Duration.ofMinutes(1)), "");
  }

  static void execute(String url, String statements) {
    try (OwnConnection sql = connect(url)) {
      sql.execute(statements);
    }
  }

  static int freePort() {
    try (var probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The one database of this JVM, which ends with it. Do not stop or close it. */
  public static synchronized ScratchDatabase shared() {
    if (shared == null) {
      shared = startOwn("max_connections=300", "fsync=off");
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  /** A database that the caller may stop or crash, and must close. */
  public static ScratchDatabase startOwn(String... serverSettings) {
    boolean installed = ScratchDatabase.isInstalled();
    String advice = "This test needs PostgreSQL: apt-get install postgresql";
    assertThat(installed || !"true".equals(System.getenv("CI"))).as(advice).isTrue();
    assumeTrue(installed, advice);
    return ScratchDatabase.start(serverSettings);
  }
}
