package io.sgs.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import io.sgs.engine.store.StoreFailedException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGProperty;

/**
 * The parts of {@code sgs.cluster.url}, in libpq's form or JDBC's. The driver logs and quotes the
 * URL that it is given, so it gets only {@link #forDriver}, and the rest as properties. No error
 * here quotes anything: in a URL that is wrong, any part may be a piece of the password.
 */
final class DatabaseUrl {
  private static final Pattern QUOTED = Pattern.compile("([\"'])(.*)\\1");
  private static final Pattern PARTS =
      Pattern.compile(
          "(?<jdbc>jdbc:)?postgres(?:ql)?://(?:(?<login>[^/?]*)@)?(?<hosts>[^/?@]*)"
              + "(?:/(?<database>[^/?@]*))?(?:\\?(?<query>.*))?",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern HOST =
      Pattern.compile("(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?");
  private static final String ESCAPING =
      "In a password, write / ? & % as %2F %3F %26 %25, or use sgs.cluster.password.file.";

  /** An empty value of one of these is a variable that was not filled in. libpq refuses it too. */
  private static final Set<String> NEVER_EMPTY = Set.of("sslmode", "channelBinding", "gssEncMode");

  /** The driver's names for libpq's parameters, where they differ. */
  private static final Map<String, String> DRIVER_NAMES =
      Map.of(
          "application_name", "ApplicationName",
          "channel_binding", "channelBinding",
          "connect_timeout", "connectTimeout",
          "gssencmode", "gssEncMode",
          "require_auth", "requireAuth",
          "sslnegotiation", "sslNegotiation",
          "target_session_attrs", "targetServerType");

  private final boolean jdbc;
  private final String hosts;
  private final String database;
  private final Properties properties = new Properties();

  /**
   * @throws StoreFailedException if it is malformed
   */
  DatabaseUrl(String text) {
    Matcher quoted = QUOTED.matcher(text.strip());
    String url = quoted.matches() ? quoted.group(2) : text.strip();
    if (url.matches("(?s).*\\s#.*")) {
      throw malformed("A comment needs a line of its own.");
    }
    Matcher parts = PARTS.matcher(url);
    if (!parts.matches()) {
      throw malformed("It is not a PostgreSQL URL. " + ESCAPING);
    }
    jdbc = parts.group("jdbc") != null;
    boolean plusIsSpace = jdbc;
    hosts = checked(parts.group("hosts"));
    database = decode(requireNonNullElse(parts.group("database"), ""), plusIsSpace);
    if (parts.group("login") != null) {
      List<String> login = Splitter.on(':').limit(2).splitToList(parts.group("login"));
      set("user", decode(login.get(0), false));
      set("password", login.size() == 2 ? decode(login.get(1), false) : "");
    }
    readParameters(requireNonNullElse(parts.group("query"), ""), plusIsSpace);
  }

  private static String checked(String hosts) {
    for (String each : Splitter.on(',').split(hosts)) {
      Matcher host = HOST.matcher(each);
      if (!host.matches()) {
        throw malformed("It lacks a host, or its port is not a number. " + ESCAPING);
      }
      int port = Integer.parseInt(requireNonNullElse(host.group(1), "5432"));
      if (port < 1 || port > 65_535) {
        throw malformed("Its port is not from 1 to 65535.");
      }
    }
    return hosts;
  }

  /** The driver ignores what it does not know, so a slip in "sslmode" would turn checks off. */
  private void readParameters(String query, boolean plusIsSpace) {
    int place = 0;
    for (String parameter : Splitter.on('&').omitEmptyStrings().split(query)) {
      place++;
      List<String> pair = Splitter.on('=').limit(2).splitToList(parameter);
      String name = DRIVER_NAMES.getOrDefault(pair.get(0), pair.get(0));
      if (PGProperty.forName(name) == null && !TlsSettings.ADDED.contains(name)) {
        throw malformed(
            "The driver does not know its parameter number %d. Check the spelling and the case, as in sslmode and currentSchema. %s"
                .formatted(place, ESCAPING));
      }
      if (name.equals("service")) {
        throw malformed("SGS reads no service file. Put the service's parameters in the URL.");
      }
      String value = pair.size() == 2 ? decode(pair.get(1), plusIsSpace) : "true";
      if (value.isEmpty() && NEVER_EMPTY.contains(name)) {
        throw malformed("Its %s is empty. Give it a value.".formatted(pair.get(0)));
      }
      set(name, value);
    }
  }

  private void set(String name, String value) {
    if (!value.isEmpty()) {
      properties.setProperty(name, value);
    }
  }

  private static String decode(String text, boolean plusIsSpace) {
    try {
      return URLDecoder.decode(plusIsSpace ? text : text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException quotesTheText) {
      throw malformed("It has a % without two hex digits after it. " + ESCAPING);
    }
  }

  private static StoreFailedException malformed(String problem) {
    return new StoreFailedException(
        "sgs.cluster.url is malformed. %s The form is postgresql://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=verify-full"
            .formatted(problem));
  }

  /** Whether it is in libpq's form, and so must mean what it does to psql. */
  boolean isLibpqs() {
    return !jdbc;
  }

  String forDriver() {
    return "jdbc:postgresql://" + hosts + "/" + URLEncoder.encode(database, UTF_8);
  }

  /** A copy of the user, the password and the parameters. */
  Properties properties() {
    return (Properties) properties.clone();
  }

  /** Fit for a log. */
  @Override
  public String toString() {
    return hosts + "/" + database;
  }
}
