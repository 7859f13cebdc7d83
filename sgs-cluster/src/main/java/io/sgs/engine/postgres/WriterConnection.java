package io.sgs.engine.postgres;

import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The connection of the engine's writer. The database gives a statement a second, and if that
 * fails, gives the next one nearly all the time that the socket waits. So the writer soon learns
 * that it is being kept waiting, and no statement runs on after it has given up.
 */
final class WriterConnection implements Sql, AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final String HASTY = "SET statement_timeout = '1s'";
  private static final String PATIENT = "SET statement_timeout = '28s'";

  private final OwnConnection connection;
  private boolean lastFailed; // the writer only

  WriterConnection(DataSource source, String setUp) {
    connection = new OwnConnection(source, setUp + "; " + HASTY);
  }

  @Override
  public <T extends @Nullable Object> T use(Work<T> work) {
    boolean patient = lastFailed;
    lastFailed = true;
    if (patient) {
      connection.execute(PATIENT);
    }
    T result = connection.use(work);
    if (patient) {
      connection.execute(HASTY);
    }
    lastFailed = false;
    return result;
  }

  @Override
  public void close() {
    connection.close();
  }
}
