package io.sgs.engine.postgres;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import java.time.Duration;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** The database that {@code sgs.cluster.url} names, and how to connect to it. */
final class Database {
  /**
   * Every statement goes by an index, however small a table was when it was planned, and none gains
   * by being compiled.
   */
  static final String SESSION_SETTINGS =
      """
      SET default_transaction_isolation = 'read committed'; SET plan_cache_mode = force_generic_plan;
      SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off;
      SET enable_mergejoin = off; SET jit = off""";

  private final String url;

  Database(Config config) {
    url = config.get(Settings.CLUSTER_URL).orElseThrow();
  }

  /** A connection that is silent for {@code patience} is given up. */
  DataSource source(String name, Duration patience) {
    var source = new PGSimpleDataSource();
    source.setUrl(url);
    int seconds = (int) Math.max(1, patience.toSeconds());
    source.setApplicationName(name);
    source.setSocketTimeout(seconds);
    source.setConnectTimeout(Math.min(seconds, 5));
    source.setTcpKeepAlive(true);
    source.setPrepareThreshold(1);
    return source;
  }
}
