package io.sgs.engine.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.TreeMap;

/**
 * One key and its value, as some source gave them.
 *
 * @param origin where a reader would look for it, such as "app.properties line 3"
 * @param literal whether the value is final, rather than open to {@link Environment#expand}
 */
record Assignment(String key, String value, String origin, boolean literal) {
  Assignment(String key, String value, String origin) {
    this(key, value, origin, false);
  }

  static List<Assignment> allOf(Properties properties, String origin) {
    var values = new TreeMap<String, String>();
    properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
    // Properties.getProperty hides values that are not strings, such as put(key, 0). A port that
    // was given that way must still count.
    properties.forEach((key, value) -> values.put(key.toString(), value.toString()));
    var all = new ArrayList<Assignment>();
    values.forEach((key, value) -> all.add(new Assignment(key, value, origin)));
    return all;
  }

  Assignment asLiteral() {
    return new Assignment(key, value, origin, true);
  }

  ConfigException error(String problem) {
    return new ConfigException(origin + ": " + key + " " + problem);
  }

  /** Leaves out the value, which may be a secret. */
  @Override
  public String toString() {
    return origin + ": " + key;
  }
}
