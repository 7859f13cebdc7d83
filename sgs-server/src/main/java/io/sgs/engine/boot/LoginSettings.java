package io.sgs.engine.boot;

import io.sgs.engine.auth.JwtAuthenticator;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.ConfigException;
import io.sgs.engine.config.Settings;
import java.util.List;
import java.util.Optional;

/** Finds mistakes in the settings for logins. It runs no game code, and contacts nothing. */
public final class LoginSettings {
  private LoginSettings() {}

  /**
   * Checks what a boot would, except for the game's own classes, which may not be built yet.
   *
   * @throws ConfigException if a setting is wrong
   */
  public static void check(Config config) {
    checkNames(config);
    List<String> names = config.get(Settings.AUTHENTICATORS);
    if (names.contains(JwtAuthenticator.class.getName())
        || (names.contains(Settings.ACCOUNT_AUTHENTICATOR)
            && JwtAuthenticator.hasIssuer(config.properties()))) {
      JwtAuthenticator.check(config.properties());
    }
  }

  static void checkNames(Config config) {
    List<String> names = config.get(Settings.AUTHENTICATORS);
    if (names.contains(Settings.ACCOUNT_AUTHENTICATOR) && names.size() > 1) {
      throw new ConfigException(
          "%s lists accounts with others, which would let banned players in. Give accounts alone: it checks passwords and tokens too."
              .formatted(Settings.AUTHENTICATORS));
    }
    for (String name : names) {
      // A name with no package, and no such class, is most likely a slip for one of ours.
      if (!name.contains(".") && config.classLoader().getResource(name + ".class") == null) {
        throw new ConfigException(
            "%s names %s, which was not found. Give accounts, jwt, password, or the full name of a class in %s."
                .formatted(Settings.AUTHENTICATORS, name, Settings.APP_CLASSPATH));
      }
    }
  }

  /** The warning for a server that is told how to check tokens, but is not told to check them. */
  public static Optional<String> unusedIssuerWarning(Config config) {
    return JwtAuthenticator.hasIssuer(config.properties())
            && config.get(Settings.AUTHENTICATORS).isEmpty()
        ? Optional.of(
            "The sgs.auth.jwt settings have no effect, and anyone may log in under any name. Set sgs.app.authenticators=jwt.")
        : Optional.empty();
  }
}
