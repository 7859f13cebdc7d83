package io.sgs.engine.postgres;

import com.google.common.base.Ascii;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The database's settings that the URL asks for, by {@code currentSchema} and {@code options}. The
 * driver sends them as it logs in, and a pooler may drop them without a word. So each connection
 * sets them again.
 */
final class UrlSettings {
  private static final String SEARCH_PATH = "search_path";

  /** Matches {@code -c name=value} and {@code --name=value}, where a backslash escapes a space. */
  private static final Pattern OPTION =
      Pattern.compile("(?:^|\\s)(?:-c\\s*|--)([\\w.-]+)=((?:\\\\.|[^\\s\\\\])*+)");

  /** Other settings can be given only at login, or only by a superuser. */
  private static final String SET =
      """
      SELECT set_config(s.name, wanted.value, false)
      FROM unnest(?::text[], ?::text[]) wanted (name, value)
      JOIN pg_settings s ON lower(s.name) = wanted.name WHERE s.context = 'user'""";

  private final Map<String, String> wanted = new LinkedHashMap<>();

  UrlSettings(Properties url) {
    Matcher option = OPTION.matcher(url.getProperty("options", ""));
    while (option.find()) {
      wanted.put(
          Ascii.toLowerCase(option.group(1)).replace('-', '_'),
          option.group(2).replaceAll("\\\\(.)", "$1"));
    }
    if (url.containsKey("currentSchema")) {
      wanted.put(SEARCH_PATH, url.getProperty("currentSchema"));
    }
  }

  void applyTo(Connection connection) throws SQLException {
    if (!wanted.isEmpty()) {
      try (PreparedStatement set = connection.prepareStatement(SET)) {
        set.setObject(1, wanted.keySet().toArray(String[]::new));
        set.setObject(2, wanted.values().toArray(String[]::new));
        set.execute();
      }
    }
  }

  /** Whether the connection searches the schemas that the URL names, if it names any. */
  boolean schemaHolds(Connection connection) throws SQLException {
    String path = wanted.get(SEARCH_PATH);
    if (path == null) {
      return true;
    }
    try (PreparedStatement show = connection.prepareStatement("SHOW " + SEARCH_PATH);
        ResultSet row = show.executeQuery()) {
      return row.next() && path.equals(row.getString(1));
    }
  }
}
