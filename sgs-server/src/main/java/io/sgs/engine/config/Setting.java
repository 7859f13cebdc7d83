package io.sgs.engine.config;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One key with its type, range, default and meaning. {@link Settings} declares them all. */
public final class Setting<T> {
  private static final Pattern TRAILING_COMMENT = Pattern.compile("\\s(#|//|;\\s*\\w+\\s+\\w)");
  private static final Pattern QUOTED = Pattern.compile("\"(.*)\"|'(.*)'|\u201c(.*)\u201d");

  /** The text that stands in for a missing value, and what the manual says of it. */
  record Default(@Nullable String text, String description) {
    static final Default REQUIRED = new Default(null, "required");
    static final Default NONE = new Default("", "none");

    static Default of(String text) {
      return new Default(text, "`" + text + "`");
    }

    static Default computed(long value, String description) {
      return new Default(Long.toString(value), description);
    }

    /** Rounds down to a tenth of a MiB, so that the size shown to a person is the size in use. */
    static Default computedSize(long bytes, String description) {
      long tenths = Math.max(1, (bytes * 10) >> 20);
      return new Default(
          tenths / 10 + (tenths % 10 == 0 ? "" : "." + tenths % 10) + " MiB", description);
    }
  }

  private final String key;
  private final ValueType<T> type;
  private final Default fallback;
  private final String meaning;
  private final List<String> aliases;
  private final boolean secret;

  Setting(
      String key,
      ValueType<T> type,
      Default fallback,
      String meaning,
      List<String> aliases,
      boolean secret) {
    this.key = key;
    this.type = type;
    this.fallback = fallback;
    this.meaning = meaning;
    this.aliases = aliases;
    this.secret = secret;
  }

  public String key() {
    return key;
  }

  /** Describes the allowed values in words, with their range. */
  String allowed() {
    return type.description();
  }

  String defaultDescription() {
    return fallback.description();
  }

  String meaning() {
    return meaning;
  }

  /**
   * Returns Darkstar's keys for this setting. Within one source, an earlier alias beats a later
   * one.
   */
  List<String> aliases() {
    return aliases;
  }

  boolean isSecret() {
    return secret;
  }

  Setting<T> withKey(String otherKey) {
    return new Setting<>(otherKey, type, fallback, meaning, List.of(), secret);
  }

  /** Returns the setting's own key, its aliases, and for a secret the key that names its file. */
  List<String> allKeys() {
    var keys = new ArrayList<>(List.of(key));
    keys.addAll(aliases);
    if (secret) {
      keys.add(key + SecretFile.SUFFIX);
    }
    return keys;
  }

  /** Whether {@code givenKey}, which is one of this setting's keys, takes a path. */
  boolean holdsPaths(String givenKey) {
    return holdsPaths() || (secret && !givenKey.equals(key));
  }

  String defaultText() {
    return requireNonNullElse(fallback.text(), "");
  }

  /** Reads this setting from {@link Config#properties()}, which is all that a plug-in is given. */
  public T from(Properties properties) {
    String value = properties.getProperty(key);
    return read(
        value == null ? null : new Assignment(key, value, "Configuration"),
        Path.of("").toAbsolutePath());
  }

  T read(@Nullable Assignment given, Path base) {
    if (given == null) {
      if (fallback.text() == null) {
        throw new ConfigException("%s is not set. Give %s. %s".formatted(key, allowed(), meaning));
      }
      return type.parser().apply(fallback.text(), base);
    }
    String text = clean(given.value());
    try {
      if (!secret && TRAILING_COMMENT.matcher(text).find()) {
        throw new IllegalArgumentException("A comment needs a line of its own.");
      }
      return type.parser().apply(text, base);
    } catch (IllegalArgumentException e) {
      String shown = secret ? "what it is" : text.isEmpty() ? "empty" : '"' + text + '"';
      String reason =
          e.getMessage() == null || e.getMessage().isEmpty() ? "" : e.getMessage() + " ";
      throw given.error("cannot be %s. %sGive %s.".formatted(shown, reason, allowed()));
    }
  }

  /** Drops the spaces and quotes around a value. A secret is taken as it is. */
  String clean(String value) {
    if (secret) {
      return value;
    }
    String text = PropertiesFile.SPACE.trimFrom(value);
    return QUOTED.matcher(text).matches() ? text.substring(1, text.length() - 1) : text;
  }

  boolean holdsPaths() {
    return allowed().equals(ValueType.PATH.description())
        || allowed().equals(ValueType.CLASS_PATH.description());
  }

  @Override
  public String toString() {
    return key;
  }
}
