package io.sgs.engine.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A connection for one purpose, which nothing else can hold up. It is opened again after a fault.
 */
final class OwnConnection implements Sql, AutoCloseable {
  private final DataSource source;
  private final String setUp;
  private volatile @Nullable Connection connection; // written under this
  private volatile boolean closed;

  OwnConnection(DataSource source, String setUp) {
    this.source = source;
    this.setUp = setUp;
  }

  @Override
  public synchronized <T extends @Nullable Object> T use(Work<T> work) {
    try {
      return work.with(open());
    } catch (SQLException fault) {
      drop();
      throw Faults.of(fault);
    }
  }

  private Connection open() throws SQLException {
    Connection current = connection;
    if (current == null && !closed) {
      current = source.getConnection();
      connection = current;
      try (Statement statement = current.createStatement()) {
        statement.execute(setUp);
      }
    }
    if (current == null || closed) {
      throw new SQLTransientException("The server is stopping.");
    }
    return current;
  }

  private void drop() {
    abort();
    connection = null;
  }

  private void abort() {
    Connection current = connection;
    try {
      if (current != null) {
        current.abort(Runnable::run);
      }
    } catch (SQLException alreadyBroken) {
      // All that matters is that it is no longer open.
    }
  }

  /** Fails a statement that is waiting. */
  @Override
  public void close() {
    closed = true;
    abort();
  }
}
