package io.sgs.engine.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.sgs.engine.store.StoreUnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.LongSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The connections that workers, and whoever else only asks now and then, share.
 *
 * <p>Workers that want one key load it in turn. If each waited out a database that hangs, the last
 * would pass for stuck game code. So a failure also answers those who come just after it.
 */
final class ReadPool implements Sql, AutoCloseable {
  /** HikariCP's least. A transaction that gets no connection is run again. */
  private static final long WAIT_MILLIS = 250;

  /** A failure stands for the time that it took, divided by this. */
  private static final int STANDING_DIVISOR = 10;

  private record Outage(String message, long untilNanos) {}

  private final HikariDataSource pool;
  private final LongSupplier nanoTime;
  private volatile @Nullable Outage outage;

  ReadPool(DataSource source, String setUp, int size, LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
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
    long began = nanoTime.getAsLong();
    Outage known = outage;
    if (known != null && began - known.untilNanos < 0) {
      throw new StoreUnavailableException(known.message);
    }
    try {
      return withConnection(work);
    } catch (StoreUnavailableException away) {
      long now = nanoTime.getAsLong();
      outage =
          new Outage(String.valueOf(away.getMessage()), now + (now - began) / STANDING_DIVISOR);
      throw away;
    }
  }

  private <T extends @Nullable Object> T withConnection(Work<T> work) {
    try (Connection connection = pool.getConnection()) {
      return work.with(connection);
    } catch (SQLException fault) {
      // Game code may have left its thread interrupted, which HikariCP reports with no SQL state.
      if (fault.getCause() instanceof InterruptedException) {
        throw new StoreUnavailableException("The wait for a connection was interrupted.");
      }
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
