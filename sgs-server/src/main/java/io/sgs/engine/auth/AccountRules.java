package io.sgs.engine.auth;

import org.jspecify.annotations.Nullable;

/** The rules for a new name and a new password. Each fault is written for the player to read. */
public final class AccountRules {
  public static final int MAX_NAME_CHARS = 128;
  static final int MAX_PASSWORD_CHARS = 1024;
  static final String LOOK_ALIKE = "The name looks like one that is taken. Choose another.";

  private AccountRules() {}

  public static boolean allowsName(String name) {
    return name.length() <= MAX_NAME_CHARS && VisibleNames.isPrintable(name);
  }

  /** Returns what is wrong with the name or the password, or null if nothing is. */
  static @Nullable String fault(String name, char[] password, int minPasswordLength) {
    if (!allowsName(name)) {
      return "A name needs 1 to "
          + MAX_NAME_CHARS
          + " printable characters, with no space at either end.";
    }
    return passwordFault(password, minPasswordLength);
  }

  static @Nullable String passwordFault(char[] password, int minPasswordLength) {
    if (password.length > MAX_PASSWORD_CHARS
        || Character.codePointCount(password, 0, password.length) < minPasswordLength) {
      return "A password needs " + minPasswordLength + " to " + MAX_PASSWORD_CHARS + " characters.";
    }
    return null;
  }
}
