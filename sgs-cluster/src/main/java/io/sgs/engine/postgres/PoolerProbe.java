package io.sgs.engine.postgres;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.postgresql.PGStatement;

/**
 * Finds out whether a connection keeps one session of the database to itself.
 *
 * <p>Two connections each leave a mark on their session, and look for it again. A pooler that lends
 * the session it last got back shows the first connection the second one's mark. One that lends its
 * sessions in turn shows another process. Marking comes first because some proxies share sessions
 * only until something is set, and those serve us well.
 */
final class PoolerProbe {
  private static final String LOOK =
      "SELECT concat(current_setting('sgs.probe', true), ' ', pg_backend_pid())";
  private static final int LOOKS = 3;

  private PoolerProbe() {}

  static boolean sharesSessions(Connection one, Connection other) throws SQLException {
    String own = mark(one);
    mark(other);
    for (int i = 0; i < LOOKS; i++) {
      if (!ask(one, LOOK).equals(own)) {
        return true;
      }
    }
    return false;
  }

  private static String mark(Connection connection) throws SQLException {
    return ask(connection, "SET sgs.probe = '%s'; %s".formatted(UUID.randomUUID(), LOOK));
  }

  private static String ask(Connection connection, String statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      // A prepared statement would stay behind in a shared session, and clash with another's.
      statement.unwrap(PGStatement.class).setPrepareThreshold(0);
      if (!statement.execute(statements)) {
        statement.getMoreResults();
      }
      try (ResultSet row = statement.getResultSet()) {
        row.next();
        return row.getString(1);
      }
    }
  }
}
