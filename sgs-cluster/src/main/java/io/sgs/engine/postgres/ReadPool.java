package io.sgs.engine.postgres;

import com.google.common.primitives.Longs;
import com.zaxxer.hikari.HikariDataSource;
import io.sgs.engine.store.StoreUnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.LongSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The connections that the loader of misses, and whoever else only asks now and then, share.
 *
 * <p>Queries queue for these. If each waited out a database that hangs, the last would take many
 * times as long to fail. So a failure also answers those that come just after it.
 */
final class ReadPool implements Sql, AutoCloseable {
  /** HikariCP's least. A transaction that gets no connection is run again. */
  private static final long SHORTEST_WAIT_MILLIS = 250;

  private static final long LONGEST_WAIT_MILLIS = 5000;

  /** HikariCP allows this for each answer while it sets a connection up, or tests an idle one. */
  private static final long ANSWER_MILLIS = 3000;

  /** A failure stands for the time that it took, divided by this. */
  private static final int STANDING_DIVISOR = 10;

  private record Outage(String message, long untilNanos) {}

  private final HikariDataSource pool = new HikariDataSource();
  private final LongSupplier nanoTime;
  private volatile @Nullable Outage outage;

  /**
   * Connects at its first use.
   *
   * @param timeToConnect how long a connection has taken to open. Callers wait twice as long, or
   *     with a distant database they would give up before a new one was ready.
   */
  ReadPool(
      DataSource source, String setUp, int size, Duration timeToConnect, LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    pool.setPoolName("sgs-reads");
    pool.setDataSource(source);
    pool.setConnectionInitSql(setUp);
    pool.setMaximumPoolSize(size);
    pool.setMinimumIdle(1);
    pool.setConnectionTimeout(
        Longs.constrainToRange(
            2 * timeToConnect.toMillis(), SHORTEST_WAIT_MILLIS, LONGEST_WAIT_MILLIS));
    pool.setValidationTimeout(ANSWER_MILLIS);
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
      try {
        return work.with(connection);
      } catch (SQLException fault) {
        if (Faults.isProxyOutage(fault)) {
          pool.evictConnection(connection); // HikariCP does not take that state for a broken one.
        }
        throw fault;
      }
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
