package io.sgs.engine.config;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Parses and describes one kind of value.
 *
 * @param description what is allowed, range included; completes "Give ..."
 * @param parser takes the text and the folder that relative paths count from; throws
 *     IllegalArgumentException, with a sentence if there is more to say than the description
 */
record ValueType<T>(String description, BiFunction<String, Path, T> parser) {
  static final ValueType<String> TEXT = of("some text", ValueType::nonEmpty);
  static final ValueType<Path> PATH = new ValueType<>("a path", FilePaths::resolve);
  static final ValueType<List<Path>> CLASS_PATH =
      new ValueType<>("a list of jars, class folders and folder/* entries", FilePaths::resolveList);
  static final ValueType<Boolean> FLAG = of("true or false", ValueType::flag);
  static final ValueType<InetAddress> ADDRESS =
      of("an IP address or host name, without a port", ValueType::address);

  static <T> ValueType<T> of(String description, Function<String, T> parser) {
    return new ValueType<>(description, (text, base) -> parser.apply(text));
  }

  static ValueType<Integer> integer(int min, int max) {
    return of(
        "a whole number from " + min + " to " + max,
        text -> (int) Units.NONE.parse(text, min, max));
  }

  static ValueType<Long> size(long min, long max) {
    return of("a size " + Units.BYTES.range(min, max), text -> Units.BYTES.parse(text, min, max));
  }

  static ValueType<Integer> intSize(int min, int max) {
    return size(min, max).map(Math::toIntExact);
  }

  static ValueType<Duration> duration(Duration min, Duration max) {
    return of(
        "a time " + Units.MILLIS.range(min.toMillis(), max.toMillis()),
        text -> Duration.ofMillis(Units.MILLIS.parse(text, min.toMillis(), max.toMillis())));
  }

  static ValueType<String> oneOf(String... choices) {
    return of(
        "one of " + String.join(", ", choices),
        text ->
            Arrays.stream(choices)
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(IllegalArgumentException::new));
  }

  /** Returns the type of a class name, which also accepts the given lower-case short names. */
  static ValueType<String> className(Map<String, String> shortNames) {
    String prefix =
        shortNames.isEmpty() ? "" : String.join(", ", new TreeSet<>(shortNames.keySet())) + " or ";
    return of(prefix + "a class name", text -> ClassNames.resolve(text, shortNames));
  }

  /**
   * Returns the type of a list of class names. Empty entries are kept, for lists that are paired by
   * position.
   */
  static ValueType<List<String>> classNames(Map<String, String> shortNames) {
    return of("a list of class names", text -> ClassNames.resolveList(text, shortNames));
  }

  <R> ValueType<R> map(Function<T, R> function) {
    return new ValueType<>(description, parser.andThen(function));
  }

  /** Returns a type like this one, in which empty text means no value. */
  ValueType<Optional<T>> optional() {
    return new ValueType<>(
        description,
        (text, base) -> text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text, base)));
  }

  private static String nonEmpty(String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException();
    }
    return text;
  }

  private static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> true;
      case "false", "no", "off", "0" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  @SuppressWarnings("AddressSelection") // A listening socket binds one address.
  private static InetAddress address(String text) {
    // Java would read a port given here by mistake as a 32-bit address.
    if (text.matches("\\d*")) {
      throw new IllegalArgumentException();
    }
    try {
      return InetAddress.getByName(text.equals("*") ? "0.0.0.0" : text);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException("No such host is known.", e);
    }
  }
}
