package io.sgs.engine.config;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;

/** A whole configuration, checked when it is made and unchanging afterwards. */
public final class Config {
  /** One key's value as it may be shown to a person, and where that value came from. */
  public record Entry(String key, String shownValue, String origin) {}

  private static final String SYSTEM_PROPERTIES = "System properties";
  private static final String HIDDEN = "(hidden)";

  private final List<Entry> entries = new ArrayList<>();
  private final Map<Setting<?>, Object> values = new HashMap<>();
  private final Properties properties = new Properties();
  private final List<AcceptorConfig> acceptors;
  private final ClassLoader classLoader;

  /**
   * Reads, with later sources winning: META-INF/app.properties on the class path, the file,
   * environment variables, system properties, the overrides. Relative paths count from the file's
   * folder.
   *
   * @throws ConfigException if anything in them is wrong
   */
  public static Config load(Path file, Properties overrides) {
    return load(file, overrides, new Environment(System.getenv()));
  }

  static Config load(Path file, Properties overrides, Environment environment) {
    List<Assignment> written = PropertiesFile.read(file);
    return new Config(
        List.of(
            written,
            environment.settings(written),
            Assignment.allOf((Properties) System.getProperties().clone(), SYSTEM_PROPERTIES),
            Assignment.allOf(overrides, "Command line")),
        environment,
        folderOf(file));
  }

  /**
   * Lays the properties, taken literally, over META-INF/app.properties. Neither system properties
   * nor SGS_ variables are read, and relative paths count from the working directory.
   *
   * @throws ConfigException if anything in them is wrong
   */
  public static Config of(Properties properties) {
    return new Config(
        List.of(
            Assignment.allOf(properties, "Properties").stream()
                .map(Assignment::asLiteral)
                .toList()),
        new Environment(System.getenv()),
        Path.of("").toAbsolutePath());
  }

  private Config(List<List<Assignment>> given, Environment environment, Path base) {
    String classPathKey = Settings.APP_CLASSPATH.key();
    Assignment classPath =
        given.stream()
            .flatMap(List::stream)
            .filter(each -> each.key().equals(classPathKey))
            .reduce((earlier, later) -> later)
            .map(environment::expand)
            .orElse(null);
    var sources = new ArrayList<>(given);
    sources.add(0, GameClassPath.defaults(GameClassPath.open(classPath, null, base)));
    var layers = new MergedSources(sources, environment, base);
    layers.checkKeys();
    classLoader =
        GameClassPath.open(
            classPath != null ? classPath : layers.get(classPathKey),
            layers.get(Settings.APP_LISTENER.key()),
            base);

    for (String key : layers.keys()) {
      properties.setProperty(key, requireNonNull(layers.get(key)).value());
    }
    Settings.all().forEach(setting -> read(setting, layers, base));
    for (String key : layers.keys()) {
      Assignment winner = requireNonNull(layers.get(key));
      Setting<?> setting = SettingKeys.setting(key);
      if (setting == null) {
        if (!winner.origin().startsWith(SYSTEM_PROPERTIES)) {
          // All of a game's own values are hidden, because nothing tells which of them are secret.
          entries.add(new Entry(key, HIDDEN, winner.origin()));
        }
      } else if (!Settings.all().contains(setting)) {
        read(setting, layers, base);
      }
    }
    acceptors = Acceptors.read(layers, base);
    checkManagers();
  }

  @SuppressWarnings("unchecked") // Each value was made by its own setting.
  public <T> T get(Setting<T> setting) {
    return (T) requireNonNull(values.get(setting));
  }

  /**
   * Returns a copy of everything given, the game's own keys included. A setting given under an
   * alias is there under our key as well, and paths are absolute.
   */
  public Properties properties() {
    return (Properties) properties.clone();
  }

  /** Returns every setting in the order declared, then the other keys that were given. */
  public List<Entry> entries() {
    return List.copyOf(entries);
  }

  /** Returns the main acceptor, then the others by name, then the web port. */
  public List<AcceptorConfig> acceptors() {
    return acceptors;
  }

  /** Returns the loader of the game's classes, whose parent loads the server's. */
  public ClassLoader classLoader() {
    return classLoader;
  }

  private void read(Setting<?> setting, MergedSources layers, Path base) {
    Assignment given = layers.get(setting.key());
    Object value = setting.read(given, base);
    values.put(setting, value);
    String text =
        setting.holdsPaths() ? absolute(value) : given == null ? "" : setting.clean(given.value());
    String shown = given == null && text.isEmpty() ? setting.defaultText() : text;
    entries.add(
        new Entry(
            setting.key(),
            setting.isSecret() && !shown.isEmpty() ? HIDDEN : withoutCredentials(shown),
            given == null ? "default" : given.origin()));
    if (given != null || !text.isEmpty()) {
      properties.setProperty(setting.key(), text);
      setting.aliases().stream()
          .filter(layers::wasGiven)
          .forEach(alias -> properties.setProperty(alias, text));
    }
  }

  /** A URL can carry a secret before its host, or in its query. */
  private static String withoutCredentials(String text) {
    return text.contains("://")
        ? text.replaceFirst("://[^/?]*@", "://" + HIDDEN + "@").replaceFirst("\\?.*", "?" + HIDDEN)
        : text;
  }

  private static String absolute(Object paths) {
    if (paths instanceof List<?> list) {
      return list.stream().map(Object::toString).collect(Collectors.joining(","));
    }
    return paths instanceof Optional<?> path
        ? path.map(Object::toString).orElse("")
        : paths.toString();
  }

  private void checkManagers() {
    int services = get(Settings.SERVICES).size();
    int managers = get(Settings.MANAGERS).size();
    if (managers != services && managers != 0) {
      throw new ConfigException(
          "%s has %d entries and %s has %d. Pair them by position, with an empty entry for a service that has no manager."
              .formatted(Settings.SERVICES, services, Settings.MANAGERS, managers));
    }
  }

  /**
   * Returns the file's real folder, so that ".." means what it does in a shell even behind a link.
   */
  private static Path folderOf(Path file) {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      throw new ConfigException("Cannot read the folder " + folder + ". Check its permissions.");
    }
  }
}
