package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import io.sgs.wire.schema.BreakingChanges;
import io.sgs.wire.schema.CSharp;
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
 * Writes a game's API as TypeScript, C# or a schema, or compares it with an earlier build's. It
 * loads the game's classes, and opens no world.
 */
@Command(
    name = "types",
    separator = " ",
    description =
        "Write a game's API as TypeScript, C# or JSON, or check it against an earlier build.")
final class TypesCommand extends WorldCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OUT",
      description = "The .d.ts, .cs or .json file to write. By default, standard output.")
  @Nullable Path out;

  @Option(
      names = "--lang",
      paramLabel = "LANGUAGE",
      description = "typescript, csharp or json. By default, what OUT's name says, or typescript.")
  @Nullable TypesLanguage language;

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "The namespace for C#. By default, " + CSharp.DEFAULT_NAMESPACE + ".")
  @Nullable String namespace;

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
    } else if (old != null && (language != null || namespace != null)) {
      Main.printError("--check writes no file, so leave out --lang and --namespace.");
      return ExitCode.USAGE;
    } else if (old != null) {
      Schema current = GameTypes.schemaOf(config);
      return check(earlierSchema(old, config), current);
    }
    TypesLanguage chosen = chooseLanguage();
    if (namespace != null && chosen != TypesLanguage.CSHARP) {
      Main.printError("Only C# has a namespace. Add --lang csharp, or leave out --namespace.");
      return ExitCode.USAGE;
    }
    String text = chosen.write(GameTypes.schemaOf(config), namespace);
    if (out == null) {
      System.out.writeBytes(text.getBytes(UTF_8));
      System.out.flush();
    } else {
      write(out, text);
    }
    return ExitCode.OK;
  }

  /** OUT is overwritten, so a name that does not fit is taken for a slip. */
  private TypesLanguage chooseLanguage() throws IOException {
    if (out == null) {
      return language == null ? TypesLanguage.TYPESCRIPT : language;
    }
    TypesLanguage named = TypesLanguage.of(out);
    if (language != null && language != named) {
      throw new IOException(
          "%s is not named as %s, so it was left alone. End the name with %s."
              .formatted(out, language, language.extension));
    } else if (named == null) {
      throw new IOException(
          out
              + " is not named as TypeScript, C# or JSON, so it was left alone. End the name with .d.ts, .cs or .json.");
    }
    return named;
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
      print("This build's records and rooms break nothing for clients of the earlier one.");
      return ExitCode.OK;
    }
    String count = breaks.size() + (breaks.size() == 1 ? " break" : " breaks");
    if (current.raw()) {
      print("%s. Undo each, or have the game turn the earlier clients away.", count);
      return ExitCode.SOFTWARE;
    }
    print(
        "%s. Undo each, or turn the earlier clients away with api.version(%d, %d).",
        count, Math.max(current.version(), earlier.version() + 1), earlier.version() + 1);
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
      return isJson
          ? Schema.parse(Files.readString(file))
          : GameTypes.schemaOf(earlierBuild(file, current));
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
