package io.sgs.engine.postgres;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.config.TextDecoder;
import io.sgs.engine.store.StoreFailedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** The database that {@code sgs.cluster.url} names, and how to connect to it. */
final class Database {
  /**
   * Every statement goes by an index, however small a table was when it was planned, and none gains
   * by being compiled. A commit waits for the disk, whatever the database's default.
   */
  static final String SESSION_SETTINGS =
      """
      SET default_transaction_isolation = 'read committed'; SET plan_cache_mode = force_generic_plan;
      SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off;
      SET enable_mergejoin = off; SET jit = off;
      SELECT set_config('synchronous_commit', 'on', false)
      WHERE current_setting('synchronous_commit') = 'off'""";

  private static final int MAX_PASSWORD_BYTES = 1 << 16;
  private static final Driver DRIVER = new Driver();

  /** Held here, because a logger that is collected forgets its level. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  static {
    // A trace of the server must not take in the driver's, which has digests of the password.
    if (DRIVER_LOG.getLevel() == null) {
      DRIVER_LOG.setLevel(Level.INFO);
    }
  }

  private final DatabaseUrl url;
  private final Properties parameters;
  private final UrlSettings settings;
  private final @Nullable Path passwordFile;
  private final @Nullable String environmentPassword;

  Database(Config config) {
    this(config, System.getenv());
  }

  Database(Config config, Map<String, String> environment) {
    url = new DatabaseUrl(config.get(Settings.CLUSTER_URL).orElseThrow());
    parameters = TlsSettings.resolve(url, environment);
    settings = new UrlSettings(parameters);
    passwordFile = config.get(Settings.CLUSTER_PASSWORD_FILE).orElse(null);
    environmentPassword = environment.get("PGPASSWORD");
  }

  /** Connects to the primary. A connection that is silent for {@code patience} is given up. */
  DataSource source(String name, Duration patience) {
    return new PGSimpleDataSource() {
      @Override
      public Connection getConnection(@Nullable String unusedUser, @Nullable String unused)
          throws SQLException {
        Connection connection = null;
        try {
          connection = connect(name, patience, "primary");
          settings.applyTo(connection);
          return connection;
        } catch (SQLException fault) {
          closeAfter(fault, connection);
          throw Faults.whileConnecting(fault);
        }
      }
    };
  }

  /**
   * Connects for someone who waits to be told what is wrong, and does not ask again. It is to a
   * standby only if the URL names no primary.
   *
   * @throws StoreFailedException with the cause and the fix
   */
  Connection connectOrExplain(Duration patience) {
    Connection connection = null;
    try {
      connection = connect("sgs", patience, "preferPrimary");
      // This comes first, so that nothing of ours is left in a session that others share.
      try (Connection other = connect("sgs", patience, "preferPrimary")) {
        if (PoolerProbe.sharesSessions(connection, other)) {
          throw Faults.sharedSessions();
        }
      }
      settings.applyTo(connection);
      if (!settings.schemaHolds(connection)) {
        throw Faults.schemaNotKept();
      }
      return connection;
    } catch (SQLException fault) {
      closeAfter(fault, connection);
      throw Faults.atStart(fault, url);
    }
  }

  private static void closeAfter(SQLException fault, @Nullable Connection connection) {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException alreadyBroken) {
      fault.addSuppressed(alreadyBroken);
    }
  }

  private Connection connect(String name, Duration patience, String serverType)
      throws SQLException {
    var properties = (Properties) parameters.clone();
    if (passwordFile != null) {
      PGProperty.PASSWORD.set(properties, read(passwordFile));
    } else if (environmentPassword != null) {
      properties.putIfAbsent(PGProperty.PASSWORD.getName(), environmentPassword);
    }
    int seconds = (int) Math.max(1, patience.toSeconds());
    PGProperty.APPLICATION_NAME.set(properties, name);
    PGProperty.SOCKET_TIMEOUT.set(properties, seconds);
    PGProperty.CONNECT_TIMEOUT.set(properties, Math.min(seconds, 5));
    PGProperty.TCP_KEEP_ALIVE.set(properties, true);
    PGProperty.PREPARE_THRESHOLD.set(properties, 1);
    PGProperty.TARGET_SERVER_TYPE.set(properties, serverType);
    PGProperty.HOST_RECHECK_SECONDS.set(properties, 0);
    return requireNonNull(DRIVER.connect(url.forDriver(), properties));
  }

  /** Read for each connection, so that a password can change under a running node. */
  private static String read(Path file) throws SQLException {
    String problem;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_PASSWORD_BYTES + 1);
      List<String> lines = TextDecoder.decode(bytes).lines().filter(l -> !l.isEmpty()).toList();
      if (bytes.length <= MAX_PASSWORD_BYTES && lines.size() == 1) {
        return lines.get(0);
      }
      problem = "must hold the password alone, on one line of at most 64 KiB";
    } catch (IOException unreadable) {
      problem = "cannot be read. Check the path, and that this user may read it";
    }
    throw Faults.ofFile("sgs.cluster.password.file, %s, %s.".formatted(file, problem));
  }

  /** Fit for a log. */
  @Override
  public String toString() {
    return url.toString();
  }
}
