package io.sgs.engine.postgres;

import io.sgs.engine.runtime.Signal;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.postgresql.PGConnection;

/**
 * Wakes the nodes whose logs have grown, and hears when this one's has. It notifies outside the
 * commit, because a transaction that notifies holds a lock on all of PostgreSQL while it commits. A
 * notification may be lost, so nodes also poll.
 */
final class NotifyListener implements AutoCloseable {
  private static final Duration AFTER_FAULT = Duration.ofMillis(200);
  private static final int LISTEN_MILLIS = 10_000;

  private final OwnConnection ringing;
  private final OwnConnection listening;
  private final Set<Integer> due = ConcurrentHashMap.newKeySet();
  private final Repeater notifier = new Repeater("sgs-notify-nodes", this::notifyDue);
  private final Repeater listener = new Repeater("sgs-listen", this::listen);
  private volatile Signal onNotify = Signal.NONE;

  /** A node's connections and its channel have the same name. */
  NotifyListener(Database database, String name) {
    var source = database.source(name, Duration.ofSeconds(15));
    ringing = new OwnConnection(source, "SET synchronous_commit = off");
    listening = new OwnConnection(source, "LISTEN " + name);
  }

  void start(Signal signal) {
    onNotify = signal;
    notifier.start();
    listener.start();
  }

  void wake(int node) {
    if (due.add(node)) {
      notifier.wake();
    }
  }

  private Duration notifyDue() {
    int[] nodes = due.stream().mapToInt(Integer::intValue).toArray();
    Arrays.stream(nodes).forEach(due::remove);
    try {
      if (nodes.length > 0) {
        ringing.execute(
            "SELECT pg_notify(sgs_name_1(node), '') FROM unnest(?::integer[]) node",
            (Object) nodes);
      }
      return Repeater.UNTIL_WOKEN;
    } catch (StoreUnavailableException | StoreFailedException away) {
      return AFTER_FAULT;
    }
  }

  private Duration listen() {
    try {
      if (listening.use(NotifyListener::awaitNotification)) {
        onNotify.wake();
      }
      return Duration.ZERO;
    } catch (StoreUnavailableException | StoreFailedException away) {
      return AFTER_FAULT;
    }
  }

  private static boolean awaitNotification(Connection connection) throws SQLException {
    if (connection.unwrap(PGConnection.class).getNotifications(LISTEN_MILLIS).length > 0) {
      return true;
    }
    // Silence may mean that the other end is gone.
    if (!connection.isValid(5)) {
      throw new SQLTransientException("The connection has gone.");
    }
    return false;
  }

  @Override
  public void close() {
    notifier.close();
    listener.close();
    ringing.close();
    listening.close();
  }
}
