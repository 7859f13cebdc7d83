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
  private final Map<Setting<?>, Object> values = new HashMap<>();
  private final Properties properties = new Properties();
  private final List<AcceptorConfig> acceptors;
  private final ClassLoader classLoader;

  /**
   * Reads, with later sources winning: META-INF/app.properties on the class path, the file, system
   * properties, the overrides. Relative paths count from the file's folder.
   *
   * @throws ConfigException if anything in them is wrong
   */
  public static Config load(Path file, Properties overrides) {
    return new Config(
        List.of(
            PropertiesFile.read(file),
            Assignment.allOf((Properties) System.getProperties().clone(), "System properties"),
            Assignment.allOf(overrides, "Command line")),
        folderOf(file));
  }

  /**
   * Lays the properties over META-INF/app.properties. System properties are not read, and relative
   * paths count from the working directory.
   *
   * @throws ConfigException if anything in them is wrong
   */
  public static Config of(Properties properties) {
    return new Config(
        List.of(Assignment.allOf(properties, "Properties")), Path.of("").toAbsolutePath());
  }

  private Config(List<List<Assignment>> given, Path base) {
    String classPathKey = Settings.APP_CLASSPATH.key();
    Assignment classPath = new Layers(given).get(classPathKey);
    ClassLoader loader = GameClassPath.open(classPath, base);
    var sources = new ArrayList<>(given);
    sources.add(0, GameClassPath.defaults(loader));
    var layers = new Layers(sources);
    layers.checkKeys();
    classLoader = classPath != null ? loader : GameClassPath.open(layers.get(classPathKey), base);

    for (String key : layers.keys()) {
      properties.setProperty(key, requireNonNull(layers.get(key)).value());
    }
    Settings.all().forEach(setting -> read(setting, layers, base));
    acceptors = Acceptors.read(layers, base);
    checkManagers();
  }

  @SuppressWarnings("unchecked") // Each value was made by its own setting.
  public <T> T get(Setting<T> setting) {
    return (T) requireNonNull(values.get(setting));
  }

  /**
   * A copy of everything given, the game's own keys included. A setting given under an alias is
   * there under our key as well, and paths are absolute.
   */
  public Properties properties() {
    return (Properties) properties.clone();
  }

  /** The main acceptor, then the others by name, then the web port. */
  public List<AcceptorConfig> acceptors() {
    return acceptors;
  }

  /** Loads the game's classes, and through its parent the server's. */
  public ClassLoader classLoader() {
    return classLoader;
  }

  private void read(Setting<?> setting, Layers layers, Path base) {
    Assignment given = layers.get(setting.key());
    Object value = setting.read(given, base);
    values.put(setting, value);
    String text =
        setting.holdsPaths() ? absolute(value) : given == null ? "" : setting.clean(given.value());
    if (given != null || !text.isEmpty()) {
      properties.setProperty(setting.key(), text);
      setting.aliases().stream()
          .filter(layers::wasGiven)
          .forEach(alias -> properties.setProperty(alias, text));
    }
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

  /** The real folder, so that ".." means what it does in a shell even behind a link. */
  private static Path folderOf(Path file) {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      throw new ConfigException("Cannot read the folder " + folder + ". Check its permissions.");
    }
  }
}
