package io.sgs.engine.postgres;

import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A connection whose statements are all one transaction, which may be long. It cannot be taken up
 * again, so every fault is a {@link StoreFailedException}. Closing it rolls it back.
 */
final class OneTransaction implements Sql, AutoCloseable {
  private final Connection connection;

  /** {@code mode} is what follows SET TRANSACTION. */
  OneTransaction(Database database, Duration patience, String mode) {
    connection = database.connectOrExplain(patience);
    try {
      use(
          opened -> {
            opened.setAutoCommit(false);
            try (Statement statement = opened.createStatement()) {
              return statement.execute(
                  "SET TRANSACTION %s; SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0"
                      .formatted(mode));
            }
          });
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  @Override
  public synchronized <T extends @Nullable Object> T use(Work<T> work) {
    try {
      return work.with(connection);
    } catch (SQLException fault) {
      RuntimeException failure = Faults.of(fault);
      throw failure instanceof StoreUnavailableException
          ? new StoreFailedException(failure.getMessage() + " Try again when the database is well.")
          : failure;
    }
  }

  void commit() {
    use(
        open -> {
          open.commit();
          return true;
        });
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException alreadyBroken) {
      // The database rolls back by itself.
    }
  }
}
