package io.sgs.engine.postgres;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import io.sgs.engine.store.StoreFailedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/**
 * Decides what a connection verifies, by libpq's rules. The driver's own are weaker: it passes over
 * an authority unless the mode is verify-ca or verify-full, and knows neither revocation lists nor
 * libpq's environment variables. {@link TlsSockets} carries out what is decided here.
 */
final class TlsSettings {
  static final String ROOT = "sslrootcert";
  static final String CRL = "sslcrl";
  static final String CRL_FOLDER = "sslcrldir";
  static final String MIN_PROTOCOL = "ssl_min_protocol_version";

  /** As the value of {@link #ROOT}. */
  static final String SYSTEM = "system";

  /** OpenSSL's variables for where the system's authorities are. They are passed on by name. */
  static final String SYSTEM_FILE = "SSL_CERT_FILE";

  static final String SYSTEM_FOLDERS = "SSL_CERT_DIR";

  /** The parameters of libpq that the driver lacks. */
  static final Set<String> ADDED = Set.of(CRL, CRL_FOLDER, MIN_PROTOCOL);

  private static final String MODE = "sslmode";
  private static final String FACTORY = "sslfactory";
  private static final Set<String> MODES =
      Set.of("disable", "allow", "prefer", "require", "verify-ca", "verify-full");
  private static final Set<String> PROTOCOLS = Set.of("tlsv1", "tlsv1.1", "tlsv1.2", "tlsv1.3");

  /** The variables that make libpq stricter, and the properties that they stand in for. */
  private static final Map<String, String> VARIABLES =
      Map.ofEntries(
          Map.entry("PGSSLMODE", MODE),
          Map.entry("PGSSLROOTCERT", ROOT),
          Map.entry("PGSSLCRL", CRL),
          Map.entry("PGSSLCRLDIR", CRL_FOLDER),
          Map.entry("PGSSLCERT", "sslcert"),
          Map.entry("PGSSLKEY", "sslkey"),
          Map.entry("PGSSLMINPROTOCOLVERSION", MIN_PROTOCOL),
          Map.entry("PGCHANNELBINDING", "channelBinding"),
          Map.entry("PGREQUIREAUTH", "requireAuth"),
          Map.entry("PGGSSENCMODE", "gssEncMode"));

  private final Properties properties;
  private final Map<String, String> environment;

  private TlsSettings(Properties properties, Map<String, String> environment) {
    this.properties = properties;
    this.environment = environment;
  }

  /**
   * Returns the URL's properties, completed for the driver. Default files are looked for only now,
   * so that removing one cannot turn a running node's checks off.
   *
   * @throws StoreFailedException if the settings contradict one another
   */
  static Properties resolve(DatabaseUrl url, Map<String, String> environment) {
    var settings = new TlsSettings(url.properties(), environment);
    settings.complete(url.isLibpqs());
    return settings.properties;
  }

  private void complete(boolean asLibpq) {
    if (Boolean.parseBoolean(properties.getProperty("ssl"))) {
      properties.putIfAbsent(MODE, "verify-full"); // This is what ssl=true means to the driver.
    }
    if (asLibpq) {
      takeVariables();
    }
    boolean system = SYSTEM.equals(properties.getProperty(ROOT));
    String mode =
        Ascii.toLowerCase(properties.getProperty(MODE, system ? "verify-full" : "prefer"));
    check(mode, system);
    properties.setProperty(MODE, mode);
    if (system) {
      takeVariable(SYSTEM_FILE, SYSTEM_FILE);
      takeVariable(SYSTEM_FOLDERS, SYSTEM_FOLDERS);
    } else if (properties.containsKey(FACTORY)) {
      if (ADDED.stream().anyMatch(properties::containsKey)) {
        throw refusal(
            "An sslfactory ignores sslcrl, sslcrldir and " + MIN_PROTOCOL + ". Remove it.");
      }
      return;
    } else {
      findAuthorities(mode, asLibpq);
    }
    findClientCertificate(asLibpq);
    properties.setProperty(FACTORY, TlsSockets.class.getName());
  }

  private void takeVariables() {
    if (variable("PGSERVICE").isPresent()) {
      throw refusal(
          "PGSERVICE is set, and SGS reads no service file. Put the service's parameters in the URL, and unset it.");
    }
    VARIABLES.forEach(this::takeVariable);
    if (variable("PGREQUIRESSL").filter(value -> value.startsWith("1")).isPresent()) {
      properties.putIfAbsent(MODE, "require");
    }
  }

  private void check(String mode, boolean system) {
    if (!MODES.contains(mode)) {
      throw refusal(
          "Its sslmode, or PGSSLMODE, is none of disable, allow, prefer, require, verify-ca and verify-full.");
    }
    if (system && !mode.equals("verify-full")) {
      throw refusal(
          "With sslrootcert=system anyone can get a trusted certificate, so the host's name must be checked. Set sslmode=verify-full in place of %s."
              .formatted(mode));
    }
    if (!PROTOCOLS.contains(Ascii.toLowerCase(properties.getProperty(MIN_PROTOCOL, "TLSv1.2")))) {
      throw refusal("Set its " + MIN_PROTOCOL + " to TLSv1.2 or TLSv1.3.");
    }
  }

  /** Leaves {@link #ROOT} set if and only if the server's certificate is to be verified. */
  private void findAuthorities(String mode, boolean asLibpq) {
    boolean namesRevocations = properties.containsKey(CRL) || properties.containsKey(CRL_FOLDER);
    Path root = defaultFile("root.crt");
    if (mode.startsWith("verify") || namesRevocations || (asLibpq && Files.exists(root))) {
      properties.putIfAbsent(ROOT, root.toString());
    }
    if (asLibpq && !namesRevocations) {
      takeIfPresent("root.crl", CRL);
    }
  }

  private void findClientCertificate(boolean asLibpq) {
    takeIfPresent("postgresql.crt", "sslcert");
    takeIfPresent("postgresql.pk8", "sslkey");
    if (asLibpq) {
      takeIfPresent("postgresql.key", "sslkey");
    }
  }

  private void takeIfPresent(String fileName, String property) {
    Path file = defaultFile(fileName);
    if (Files.exists(file)) {
      properties.putIfAbsent(property, file.toString());
    }
  }

  /** The home folder is $HOME to libpq and user.home to the driver, so both are searched. */
  private Path defaultFile(String name) {
    List<Path> places = new ArrayList<>();
    variable("APPDATA").ifPresent(folder -> places.add(Path.of(folder, "postgresql", name)));
    variable("HOME").ifPresent(folder -> places.add(Path.of(folder, ".postgresql", name)));
    places.add(Path.of(System.getProperty("user.home"), ".postgresql", name));
    return places.stream().filter(Files::exists).findFirst().orElse(places.get(0));
  }

  private void takeVariable(String name, String property) {
    variable(name).ifPresent(value -> properties.putIfAbsent(property, value));
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(Strings.emptyToNull(environment.get(name)));
  }

  private static StoreFailedException refusal(String problem) {
    return new StoreFailedException("sgs.cluster.url cannot be used. " + problem);
  }
}
