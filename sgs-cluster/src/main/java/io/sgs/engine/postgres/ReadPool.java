package io.sgs.engine.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.sgs.engine.store.StoreUnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The connections that workers, and whoever else only asks now and then, share. */
final class ReadPool implements Sql, AutoCloseable {
  /** HikariCP's least. A transaction that gets no connection is run again. */
  private static final long WAIT_MILLIS = 250;

  private final HikariDataSource pool;

  ReadPool(DataSource source, String setUp, int size) {
    var config = new HikariConfig();
    config.setPoolName("sgs-reads");
    config.setDataSource(source);
    config.setConnectionInitSql(setUp);
    config.setMaximumPoolSize(size);
    config.setMinimumIdle(1);
    config.setConnectionTimeout(WAIT_MILLIS);
    config.setValidationTimeout(WAIT_MILLIS);
    pool = new HikariDataSource(config);
  }

  @Override
  public <T extends @Nullable Object> T use(Work<T> work) {
    try (Connection connection = pool.getConnection()) {
      return work.with(connection);
    } catch (SQLException fault) {
      throw pool.isClosed()
          ? new StoreUnavailableException("The server is stopping.")
          : Faults.of(fault);
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
