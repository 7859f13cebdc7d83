package io.sgs.perf.script;

import io.sgs.bot.Bot;
import java.lang.reflect.Constructor;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Finds a user's bot class. */
public final class Bots {
  private Bots() {}

  public static ClassLoader loader(List<Path> classPath) {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      if (!Files.exists(entry)) {
        throw new IllegalArgumentException("The class path entry " + entry + " does not exist.");
      }
      try {
        urls.add(entry.toUri().toURL());
      } catch (MalformedURLException e) {
        throw new IllegalArgumentException("Cannot load classes from " + entry + ".", e);
      }
    }
    return new URLClassLoader(urls.toArray(URL[]::new), Bot.class.getClassLoader());
  }

  /** Runs no code of the class unless it is a bot: a drone is given the name over a socket. */
  public static Supplier<Bot> load(String className, ClassLoader loader) {
    Constructor<? extends Bot> constructor;
    try {
      Class<?> type = Class.forName(className, false, loader);
      if (!Bot.class.isAssignableFrom(type)) {
        throw new IllegalArgumentException(className + " does not implement io.sgs.bot.Bot.");
      }
      constructor = type.asSubclass(Bot.class).getConstructor();
    } catch (ClassNotFoundException | LinkageError e) {
      throw new IllegalArgumentException(
          "Cannot load the bot %s (%s). Give its jar or class folder with --classpath."
              .formatted(className, e),
          e);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(
          "The bot " + className + " needs a public constructor without arguments.", e);
    }
    return () -> {
      try {
        return constructor.newInstance();
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("Cannot create the bot " + className + ".", e);
      }
    };
  }
}
