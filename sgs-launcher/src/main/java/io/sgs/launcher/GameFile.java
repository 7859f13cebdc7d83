package io.sgs.launcher;

import io.sgs.engine.config.Config;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments by which a command is told of a game: its properties file, and overrides. */
final class GameFile {
  @Option(
      names = "-D",
      paramLabel = "key=value",
      mapFallbackValue = "",
      description = "Override a setting of the file, for this command only.")
  Map<String, String> overrides = new LinkedHashMap<>();

  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "The game's properties file. Relative paths in settings count from its folder.")
  Path path = Path.of("");

  /**
   * Games and libraries expect of -D what java's own does. Logging reads these, so call this before
   * it starts.
   */
  void setSystemProperties() {
    System.getProperties().putAll(overrides);
  }

  Config load() {
    return load(Map.of());
  }

  /** The forced settings win even over the overrides. */
  Config load(Map<String, String> forced) {
    var properties = new Properties();
    properties.putAll(overrides);
    properties.putAll(forced);
    return Config.load(path, properties);
  }
}
