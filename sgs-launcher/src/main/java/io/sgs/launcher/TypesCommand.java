package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.records.RecordGame;
import io.sgs.rooms.Rooms;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/**
 * Writes a game's records and rooms as TypeScript. It loads the game's classes, and opens no world.
 */
@Command(
    name = "types",
    separator = " ",
    description = "Write TypeScript declarations for a game's records and rooms.")
final class TypesCommand extends WorldCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OUT",
      description = "The .d.ts file to write. By default, standard output.")
  @Nullable Path out;

  @Override
  boolean needsGame() {
    return true;
  }

  @Override
  int run(Config config) throws IOException {
    String declarations = declarationsOf(config);
    if (out == null) {
      System.out.writeBytes(declarations.getBytes(UTF_8));
      System.out.flush();
    } else if (!out.toString().endsWith(".ts")) {
      throw new IOException(
          out + " is not named as TypeScript, so it was left alone. End the name with .d.ts.");
    } else {
      try {
        Files.writeString(out, declarations);
      } catch (IOException failure) {
        throw new IOException(
            "Cannot write %s (%s). Check that its folder exists.".formatted(out, failure), failure);
      }
    }
    return ExitCode.OK;
  }

  private static String declarationsOf(Config config) throws IOException {
    List<String> rooms = config.get(Settings.APP_ROOMS);
    String records = recordsOf(config.get(Settings.APP_LISTENER), config.classLoader());
    if (records == null && rooms.isEmpty()) {
      throw new IOException(
          config.get(Settings.APP_LISTENER)
              + " does not extend RecordGame, so it declares no records, and sgs.app.rooms lists no rooms.");
    }
    String first =
        records != null
            ? records
            : "// Written by \"sgs types\" from the game's rooms. Change those, and run it again.\n";
    return rooms.isEmpty() ? first : first + "\n" + roomsOf(rooms, config.classLoader());
  }

  private static String roomsOf(List<String> names, ClassLoader loader) throws IOException {
    try {
      var classes = new ArrayList<Class<?>>();
      for (String name : names) {
        classes.add(Class.forName(name, false, loader));
      }
      return Rooms.typeScript(classes);
    } catch (IllegalArgumentException unfit) {
      throw new IOException(unfit.getMessage(), unfit);
    } catch (ClassNotFoundException | LinkageError failure) {
      throw new IOException(
          "Cannot load a class of room (%s). Build the game, and check sgs.app.rooms and sgs.app.classpath."
              .formatted(failure),
          failure);
    }
  }

  /** Returns null unless the listener is a {@link RecordGame}. */
  private static @Nullable String recordsOf(String listener, ClassLoader loader)
      throws IOException {
    try {
      Class<?> type = Class.forName(listener, false, loader);
      if (!RecordGame.class.isAssignableFrom(type)) {
        return null;
      }
      Constructor<? extends RecordGame> constructor =
          type.asSubclass(RecordGame.class).getConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance().typeScript();
    } catch (ReflectiveOperationException | LinkageError | RuntimeException failure) {
      throw new IOException(
          failure instanceof IllegalArgumentException unfit
              ? unfit.getMessage()
              : "Cannot ask %s for its records (%s). Build the game, and check sgs.app.listener and sgs.app.classpath."
                  .formatted(listener, failure.getCause() == null ? failure : failure.getCause()),
          failure);
    }
  }
}
