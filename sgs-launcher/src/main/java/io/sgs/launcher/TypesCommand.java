package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import io.sgs.records.RecordGame;
import io.sgs.rooms.Rooms;
import io.sgs.wire.schema.BreakingChanges;
import io.sgs.wire.schema.Schema;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Writes a game's API as TypeScript or as a schema, or compares it with an earlier build's. It
 * loads the game's classes, and opens no world.
 */
@Command(
    name = "types",
    separator = " ",
    description = "Write a game's API as TypeScript or JSON, or check it against an earlier build.")
final class TypesCommand extends WorldCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OUT",
      description = "The .d.ts or .json file to write. By default, TypeScript on standard output.")
  @Nullable Path out;

  @Option(
      names = "--check",
      paramLabel = "OLD",
      description =
          "List what this build breaks for an earlier one's clients. Name that build's .json or .properties file.")
  @Nullable Path old;

  @Override
  boolean needsGame() {
    return true;
  }

  @Override
  int run(Config config) throws IOException {
    if (old != null && out != null) {
      Main.printError("--check writes no file. Run it first, and then write " + out + ".");
      return ExitCode.USAGE;
    } else if (old != null) {
      Schema current = Schema.parse(schemaOf(config));
      return check(earlierSchema(old, config), current);
    } else if (out == null) {
      System.out.writeBytes(declarationsOf(config).getBytes(UTF_8));
      System.out.flush();
    } else if (out.toString().endsWith(".ts")) {
      write(out, declarationsOf(config));
    } else if (out.toString().endsWith(".json")) {
      write(out, schemaOf(config));
    } else {
      throw new IOException(
          out
              + " is not named as TypeScript or JSON, so it was left alone. End the name with .d.ts or .json.");
    }
    return ExitCode.OK;
  }

  private static void write(Path file, String text) throws IOException {
    try {
      Files.writeString(file, text);
    } catch (IOException failure) {
      throw new IOException(
          "Cannot write %s (%s). Check that its folder exists.".formatted(file, failure), failure);
    }
  }

  private static int check(Schema earlier, Schema current) {
    List<String> breaks = BreakingChanges.between(earlier, current);
    breaks.forEach(line -> print("%s", line));
    if (earlier.version() < current.oldestVersion()) {
      print(
          "Clients of the earlier build have version %d, and this build accepts %d or later, so they are told to update.",
          earlier.version(), current.oldestVersion());
      return ExitCode.OK;
    } else if (breaks.isEmpty()) {
      print("This build's records break nothing for clients of the earlier one.");
      return ExitCode.OK;
    }
    print(
        "%d %s. Undo each, or turn the earlier clients away with api.version(%d, %d).",
        breaks.size(),
        breaks.size() == 1 ? "break" : "breaks",
        Math.max(current.version(), earlier.version() + 1),
        earlier.version() + 1);
    return ExitCode.SOFTWARE;
  }

  private Schema earlierSchema(Path file, Config current) throws IOException {
    boolean isJson = file.toString().endsWith(".json");
    if (!isJson && !file.toString().endsWith(".properties")) {
      throw new IOException(
          file
              + " does not hold the whole API. Give --check the .json file that sgs types wrote for the earlier build, or that build's .properties file.");
    } else if (!Files.isRegularFile(file)) {
      throw new IOException("There is no file " + file + ". Check the name after --check.");
    }
    try {
      return Schema.parse(isJson ? Files.readString(file) : schemaOf(earlierBuild(file, current)));
    } catch (IOException | ConfigException failure) {
      throw new IOException("Cannot use " + file + ". " + failure.getMessage(), failure);
    }
  }

  private Config earlierBuild(Path file, Config current) throws IOException {
    // The overrides are meant for the new build alone.
    game.overrides.keySet().forEach(System.getProperties()::remove);
    Config earlier = Config.load(file, new Properties());
    if (Stream.of(Settings.APP_CLASSPATH, Settings.APP_LISTENER)
        .allMatch(setting -> earlier.get(setting).equals(current.get(setting)))) {
      throw new IOException(
          "It has this build's sgs.app.classpath, so nothing could differ. Point it at the earlier build's classes.");
    }
    return earlier;
  }

  private static String schemaOf(Config config) throws IOException {
    String schema = ask(config, RecordGame::apiSchema);
    if (schema == null) {
      throw new IOException(
          config.get(Settings.APP_LISTENER)
              + " does not extend RecordGame, so it has no records to put in a schema.");
    }
    return schema;
  }

  private static String declarationsOf(Config config) throws IOException {
    List<String> rooms = config.get(Settings.APP_ROOMS);
    String records = ask(config, RecordGame::typeScript);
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
  private static @Nullable String ask(Config config, Function<RecordGame, String> question)
      throws IOException {
    String listener = config.get(Settings.APP_LISTENER);
    try {
      Class<?> type = Class.forName(listener, false, config.classLoader());
      if (!RecordGame.class.isAssignableFrom(type)) {
        return null;
      }
      Constructor<? extends RecordGame> constructor =
          type.asSubclass(RecordGame.class).getConstructor();
      constructor.setAccessible(true);
      return question.apply(constructor.newInstance());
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
