package io.sgs.perf.server;

import io.sgs.example.skirmish.Arena;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's class path without the built-in games and the examples. A server can reload only a game
 * that it finds nowhere but on {@code sgs.app.classpath}.
 */
final class GamelessLoader extends ClassLoader {
  private static final Pattern GAMES =
      Pattern.compile("io.sgs.(perf.game|perf.scenario|perf.rooms|example)\\b.*");

  GamelessLoader() {
    super(GamelessLoader.class.getClassLoader());
  }

  /** The jars or folders of the built-in games, as a value of {@code sgs.app.classpath}. */
  static String builtInGames() {
    return Stream.of(GamelessLoader.class, Arena.class)
        .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
        .map(url -> Path.of(URI.create(url.toString())).toString())
        .collect(Collectors.joining(","));
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (GAMES.matcher(name).matches()) {
      throw new ClassNotFoundException(name);
    }
    return super.loadClass(name, resolve);
  }

  @Override
  public @Nullable URL getResource(String name) {
    return GAMES.matcher(name).matches() ? null : super.getResource(name);
  }
}
