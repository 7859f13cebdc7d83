package io.sgs.launcher;

import io.sgs.wire.schema.CSharp;
import io.sgs.wire.schema.Schema;
import io.sgs.wire.schema.TypeScript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A form in which a game's schema can be written. */
public enum TypesLanguage {
  TYPESCRIPT(".ts"),
  CSHARP(".cs"),
  JSON(".json");

  final String extension;

  TypesLanguage(String extension) {
    this.extension = extension;
  }

  /** Returns the language that a file's name stands for, or null. */
  public static @Nullable TypesLanguage of(Path file) {
    return Arrays.stream(values())
        .filter(language -> file.toString().endsWith(language.extension))
        .findAny()
        .orElse(null);
  }

  /** Only C# has a namespace, and null stands for the default one. */
  public String write(Schema schema, @Nullable String namespace) throws IOException {
    try {
      return switch (this) {
        case TYPESCRIPT -> TypeScript.of(schema);
        case CSHARP -> CSharp.of(schema, namespace == null ? CSharp.DEFAULT_NAMESPACE : namespace);
        case JSON -> schema.toJson();
      };
    } catch (IllegalArgumentException badNamespace) {
      throw new IOException(badNamespace.getMessage(), badNamespace);
    }
  }

  /** The name that {@code --lang} takes. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
