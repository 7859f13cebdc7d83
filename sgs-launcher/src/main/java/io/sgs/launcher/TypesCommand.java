package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import io.sgs.wire.schema.BreakingChanges;
import io.sgs.wire.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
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
      Schema current = Schema.parse(GameTypes.schemaOf(config));
      return check(earlierSchema(old, config), current);
    } else if (out == null) {
      System.out.writeBytes(GameTypes.declarationsOf(config).getBytes(UTF_8));
      System.out.flush();
    } else if (out.toString().endsWith(".ts")) {
      write(out, GameTypes.declarationsOf(config));
    } else if (out.toString().endsWith(".json")) {
      write(out, GameTypes.schemaOf(config));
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
      return Schema.parse(
          isJson ? Files.readString(file) : GameTypes.schemaOf(earlierBuild(file, current)));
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
}
