package io.sgs.engine.postgres;

import com.google.common.primitives.Ints;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements. A fault that may pass is thrown as {@link StoreUnavailableException}, and any
 * other as {@link StoreFailedException}.
 */
interface Sql {
  interface Work<T extends @Nullable Object> {
    T with(Connection connection) throws SQLException;
  }

  interface Row<T> {
    T from(ResultSet row) throws SQLException;
  }

  <T extends @Nullable Object> T use(Work<T> work);

  default <T> List<T> query(String sql, Row<T> reader, @Nullable Object... arguments) {
    return use(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql);
              ResultSet rows = bind(statement, arguments).executeQuery()) {
            var found = new ArrayList<T>();
            while (rows.next()) {
              found.add(reader.from(rows));
            }
            return found;
          }
        });
  }

  default <T> T queryOne(String sql, Row<T> reader, @Nullable Object... arguments) {
    return query(sql, reader, arguments).get(0);
  }

  /** Returns how many rows it changed. */
  default int execute(String sql, @Nullable Object... arguments) {
    return use(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return bind(statement, arguments).execute() ? 0 : statement.getUpdateCount();
          }
        });
  }

  static int[] ints(ResultSet row, String column) throws SQLException {
    return Ints.toArray(Arrays.asList((Integer[]) row.getArray(column).getArray()));
  }

  static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] arguments)
      throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }
}
