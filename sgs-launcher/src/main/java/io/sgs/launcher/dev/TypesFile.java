package io.sgs.launcher.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.launcher.GameTypes;
import io.sgs.launcher.TypesLanguage;
import io.sgs.wire.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the game's TypeScript declarations, or its C# file, up to date.
 *
 * @param named the file that the command line names, if it names one
 */
record TypesFile(Project project, @Nullable Path named, Consumer<String> terminal) {
  private static final Pattern NAMESPACE = Pattern.compile("(?m)^namespace (\\S+)");

  static boolean isDeclarations(Path file) {
    return file.toString().endsWith(".d.ts");
  }

  /** A file that is right already is left alone, so that editors and bundlers see no change. */
  void update(Config build) {
    for (Path file : named != null ? List.of(named) : writtenBefore(build)) {
      try {
        byte[] text = textFor(file, GameTypes.schemaOf(build)).getBytes(UTF_8);
        if (!Files.exists(file) || !Arrays.equals(text, Files.readAllBytes(file))) {
          Files.write(file, text);
          terminal.accept("Wrote " + project.nameOf(file) + ".");
        }
      } catch (IOException failure) {
        terminal.accept("Cannot write " + project.nameOf(file) + ". " + failure.getMessage());
      }
    }
  }

  /** A C# file keeps the namespace that it was first written with. */
  private static String textFor(Path file, Schema schema) throws IOException {
    if (isDeclarations(file)) {
      return TypesLanguage.TYPESCRIPT.write(schema, null);
    }
    Matcher earlier = NAMESPACE.matcher(isGenerated(file) ? Files.readString(file) : "");
    return TypesLanguage.CSHARP.write(schema, earlier.find() ? earlier.group(1) : null);
  }

  /** If there are several, some are other games' or other versions', and only a person knows. */
  private List<Path> writtenBefore(Config build) {
    List<Path> found =
        build.get(Settings.WEB_STATIC).map(FileStamp::filesIn).orElse(List.of()).stream()
            .filter(file -> isDeclarations(file) && isGenerated(file))
            .toList();
    if (found.size() > 1) {
      terminal.accept("sgs.web.static has several generated .d.ts files. Name one with --types.");
      return List.of();
    }
    return found;
  }

  private static boolean isGenerated(Path file) {
    byte[] header = GameTypes.HEADER.getBytes(UTF_8);
    try (var in = Files.newInputStream(file)) {
      return Arrays.equals(header, in.readNBytes(header.length));
    } catch (IOException gone) {
      return false;
    }
  }
}
