package io.sgs.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.records.RecordGame;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** Writes a game's records as TypeScript. It loads the game's classes, and opens no world. */
@Command(
    name = "types",
    separator = " ",
    description = "Write TypeScript declarations for a game's records.")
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
    String declarations = declarationsOf(config.get(Settings.APP_LISTENER), config.classLoader());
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

  private static String declarationsOf(String listener, ClassLoader loader) throws IOException {
    try {
      Class<?> type = Class.forName(listener, false, loader);
      if (!RecordGame.class.isAssignableFrom(type)) {
        throw new IOException(listener + " does not extend RecordGame, so it declares no records.");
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
