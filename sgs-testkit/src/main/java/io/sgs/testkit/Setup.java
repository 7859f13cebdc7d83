package io.sgs.testkit;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** What a test has chosen about its server. */
record Setup(
    @Nullable Path file, Map<String, String> settings, long seed, Instant start, boolean reruns) {
  static Setup of(@Nullable Path file) {
    return new Setup(file, Map.of(), 0, Instant.parse("2030-01-01T00:00:00Z"), false);
  }

  Setup with(String key, String value) {
    var changed = new HashMap<>(settings);
    changed.put(key, value);
    return new Setup(file, Map.copyOf(changed), seed, start, reruns);
  }

  Setup withSeed(long newSeed) {
    return new Setup(file, settings, newSeed, start, reruns);
  }

  Setup withStart(Instant newStart) {
    return new Setup(file, settings, seed, newStart, reruns);
  }

  Setup withReruns() {
    return new Setup(file, settings, seed, start, true);
  }

  Config config() {
    var properties = new Properties();
    // The game is on the test's class path, and its jar is not built until the tests have passed.
    properties.setProperty(Settings.APP_CLASSPATH.key(), "");
    properties.putAll(settings);
    return file == null ? Config.of(properties) : Config.load(file, properties);
  }
}
