package io.sgs.engine.boot;

import io.sgs.engine.auth.JwtAuthenticator;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import java.util.Optional;
import java.util.Properties;

/** Finds mistakes in the settings for logins. It runs no game code, and contacts nothing. */
public final class LoginSettings {
  private LoginSettings() {}

  /**
   * Checks what a boot would, except for the game's own classes, which may not be built yet.
   *
   * @throws ConfigException if a setting is wrong
   */
  public static void check(Config config) {
    checkShortNames(config);
    if (config.get(Settings.AUTHENTICATORS).contains(JwtAuthenticator.class.getName())) {
      JwtAuthenticator.check(config.properties());
    }
  }

  /** A name with no package, and no such class, is most likely a slip for one of ours. */
  static void checkShortNames(Config config) {
    for (String name : config.get(Settings.AUTHENTICATORS)) {
      if (!name.contains(".") && config.classLoader().getResource(name + ".class") == null) {
        throw new ConfigException(
            "%s names %s, which was not found. Give jwt, password, or the full name of a class in %s."
                .formatted(Settings.AUTHENTICATORS, name, Settings.APP_CLASSPATH));
      }
    }
  }

  /** The warning for a server that is told how to check tokens, but is not told to check them. */
  public static Optional<String> unusedIssuerWarning(Config config) {
    Properties given = config.properties();
    boolean hasIssuer =
        given.stringPropertyNames().stream()
            .anyMatch(key -> key.startsWith("sgs.auth.jwt.") && !given.getProperty(key).isEmpty());
    return hasIssuer && config.get(Settings.AUTHENTICATORS).isEmpty()
        ? Optional.of(
            "The sgs.auth.jwt settings have no effect, and anyone may log in under any name. Set sgs.app.authenticators=jwt.")
        : Optional.empty();
  }
}
