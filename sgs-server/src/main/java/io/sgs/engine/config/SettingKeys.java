package io.sgs.engine.config;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which setting a key names, or was meant to name. */
final class SettingKeys {
  /** bin/sgs sets this property to say where it is installed. It is not a setting. */
  static final String HOME = "sgs.home";

  private static final int LONGEST_COMPARED = 200;
  private static final Map<String, Setting<?>> SETTINGS = new LinkedHashMap<>();

  static {
    for (Setting<?> setting : Settings.all()) {
      setting.allKeys().forEach(key -> SETTINGS.put(key, setting));
    }
  }

  private SettingKeys() {}

  /** Returns the setting that has this among its {@linkplain Setting#allKeys keys}, if any. */
  static @Nullable Setting<?> setting(String key) {
    if (SETTINGS.containsKey(key)) {
      return SETTINGS.get(key);
    }
    return Settings.GROUPS.stream()
        .flatMap(group -> group.setting(key).stream())
        .findAny()
        .orElse(null);
  }

  /** Returns every key. A group's keys appear once for each of the names. */
  static Stream<String> all(Stream<String> names) {
    Stream<Setting<?>> named =
        names.flatMap(
            name -> Settings.GROUPS.stream().flatMap(group -> group.allOf(name).stream()));
    return Stream.concat(
        SETTINGS.keySet().stream(), named.flatMap(setting -> setting.allKeys().stream()));
  }

  static boolean isOurs(String key) {
    return key.regionMatches(true, 0, "sgs.", 0, 4);
  }

  /** Returns the real key closest to an unknown one, however far that is. */
  static String nearest(String key) {
    String[] parts = key.split("\\.", -1);
    Stream<String> names = Settings.GROUPS.stream().flatMap(group -> group.nameIn(key).stream());
    List<String> candidates = all(Stream.concat(names, Stream.of("NAME"))).toList();
    // A key that only lacks words (sgs.port) is nearer than its count of letters suggests.
    var words = Arrays.asList(parts);
    return Collections.min(
        candidates,
        Comparator.comparing(
                (String real) -> !Arrays.asList(real.split("\\.", -1)).containsAll(words))
            .thenComparing(real -> distance(key, real)));
  }

  /** Returns the real key that a foreign key differs from only by a typo, if there is one. */
  static Optional<String> lookalike(String key) {
    return SETTINGS.keySet().stream()
        .filter(real -> Math.abs(real.length() - key.length()) <= 3)
        .filter(real -> key.equals("io." + real) || distance(key, real) <= 2)
        .min(Comparator.comparing(real -> distance(key, real)));
  }

  /** Returns the Levenshtein distance, ignoring case. */
  static int distance(String typed, String real) {
    int[] row = new int[real.length() + 1];
    Arrays.setAll(row, column -> column);
    for (int i = 0; i < Math.min(typed.length(), LONGEST_COMPARED); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < real.length(); j++) {
        int replaced = diagonal + (typed.regionMatches(true, i, real, j, 1) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], row[j + 1]) + 1);
      }
    }
    return row[real.length()];
  }
}
