package io.sgs.engine.config;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.sgs.engine.classpath.GameClassLoader;
import io.sgs.engine.classpath.RestartNeededException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A whole configuration, checked when it is made. Its settings never change. */
public final class Config {
  /** One key's value as it may be shown to a person, and where that value came from. */
  public record Entry(String key, String shownValue, String origin) {}

  /** Where the settings come from. {@code given} and {@code base} are asked again for a reload. */
  private record Sources(
      Supplier<List<List<Assignment>>> given, Environment environment, Supplier<Path> base) {}

  /** The settings that describe a build. All others are used only as the server starts. */
  private static final Set<Setting<?>> RELOADABLE =
      Set.of(
          Settings.APP_CLASSPATH, Settings.APP_LISTENER, Settings.APP_UPGRADES, Settings.APP_ROOMS);

  private static final String SYSTEM_PROPERTIES = "System properties";
  private static final String HIDDEN = "(hidden)";

  private final List<Entry> entries = new ArrayList<>();
  private final Map<Setting<?>, Object> values = new HashMap<>();
  private final Properties properties = new Properties();
  private final List<AcceptorConfig> acceptors;
  private final Map<String, NodeUrl> advertised;
  private final Sources sources;
  private volatile ClassLoader classLoader;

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
    Supplier<List<List<Assignment>>> given = () -> givenBy(file, overrides, environment);
    return new Config(new Sources(given, environment, () -> folderOf(file)), null);
  }

  private static List<List<Assignment>> givenBy(
      Path file, Properties overrides, Environment environment) {
    List<Assignment> written = PropertiesFile.read(file);
    return List.of(
        written,
        environment.settings(written),
        Assignment.allOf((Properties) System.getProperties().clone(), SYSTEM_PROPERTIES),
        Assignment.allOf(overrides, "Command line"));
  }

  /**
   * Returns the jars and class folders that {@code sgs.app.classpath} lists, whether or not they
   * have been built yet. A {@code folder/*} stands for the jars that are in it now.
   *
   * @throws ConfigException if the file cannot be read
   */
  public static List<Path> classPathIn(Path file, Properties overrides) {
    var environment = new Environment(System.getenv());
    Assignment classPath = classPathAmong(givenBy(file, overrides, environment), environment);
    return classPath == null ? List.of() : GameClassPath.listed(classPath, folderOf(file));
  }

  private static @Nullable Assignment classPathAmong(
      List<List<Assignment>> given, Environment environment) {
    return given.stream()
        .flatMap(List::stream)
        .filter(each -> each.key().equals(Settings.APP_CLASSPATH.key()))
        .reduce((earlier, later) -> later)
        .map(environment::expand)
        .orElse(null);
  }

  /**
   * Lays the properties, taken literally, over META-INF/app.properties. Neither system properties
   * nor SGS_ variables are read, and relative paths count from the working directory.
   *
   * @throws ConfigException if anything in them is wrong
   */
  public static Config of(Properties properties) {
    List<List<Assignment>> given =
        List.of(
            Assignment.allOf(properties, "Properties").stream()
                .map(Assignment::asLiteral)
                .toList());
    Path base = Path.of("").toAbsolutePath();
    return new Config(new Sources(() -> given, new Environment(System.getenv()), () -> base), null);
  }

  /**
   * Reads the same sources again, and opens the build that is now on the class path.
   *
   * @throws ConfigException if anything in them is wrong
   * @throws RestartNeededException if a server that runs on this configuration cannot move to that
   */
  public Config reload() {
    if (!(classLoader instanceof GameClassLoader)) {
      throw new RestartNeededException(
          "The game is on the JVM's own class path. List it only in sgs.app.classpath, so that later builds can be reloaded.");
    }
    return new Config(sources, this);
  }

  private Config(Sources sources, @Nullable Config serving) {
    this.sources = sources;
    List<List<Assignment>> given = sources.given.get();
    Environment environment = sources.environment;
    Path base = sources.base.get();
    ClassLoader parent =
        serving != null
            ? serving.classLoader.getParent()
            : Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Config.class.getClassLoader());
    String classPathKey = Settings.APP_CLASSPATH.key();
    Assignment classPath = classPathAmong(given, environment);
    var all = new ArrayList<>(given);
    all.add(0, GameClassPath.defaults(classPath, base, parent));
    var layers = new MergedSources(all, environment, base);
    layers.checkKeys();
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
    advertised = AdvertisedUrls.match(get(Settings.CLUSTER_ADVERTISE), acceptors);
    checkManagers();
    classPath = classPath != null ? classPath : layers.get(classPathKey);
    if (serving == null) {
      classLoader = GameClassPath.open(classPath, get(Settings.APP_LISTENER), base, parent);
    } else {
      checkSameServer(serving.properties);
      classLoader =
          GameClassPath.openNext((GameClassLoader) serving.classLoader, classPath, base, this);
    }
  }

  private void checkSameServer(Properties before) {
    var changed = new TreeSet<String>();
    for (String key : Sets.union(before.stringPropertyNames(), properties.stringPropertyNames())) {
      Setting<?> setting = SettingKeys.setting(key);
      if (setting != null
          && !RELOADABLE.contains(setting)
          && !Objects.equals(before.get(key), properties.get(key))) {
        changed.add(key);
      }
    }
    if (!changed.isEmpty()) {
      throw new RestartNeededException(
          "The server reads these settings only as it starts, and they have changed: %s."
              .formatted(String.join(", ", changed)));
    }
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

  /** Returns the URLs of {@code sgs.cluster.advertise}, by {@link AcceptorConfig#name}. */
  public Map<String, NodeUrl> advertised() {
    return advertised;
  }

  /** Returns the loader of the game's classes, whose parent loads the server's. */
  public ClassLoader classLoader() {
    return classLoader;
  }

  /**
   * Lets go of a build that a reload has replaced. The server's parts go on reading their settings
   * here, and must not keep the build's classes and static fields in memory.
   */
  public void releaseClassLoader() {
    classLoader = Config.class.getClassLoader();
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
