package io.sgs.engine.auth;

import org.jspecify.annotations.Nullable;

/** What a new account's name and password must be. */
final class AccountRules {
  static final int MAX_NAME_CHARS = 128;
  static final int MAX_PASSWORD_CHARS = 1024;

  private AccountRules() {}

  /** Returns what is wrong with them, for the player to read, or null. */
  static @Nullable String fault(String name, char[] password, int minPasswordLength) {
    if (name.isEmpty()
        || name.length() > MAX_NAME_CHARS
        || !name.equals(name.strip())
        || name.codePoints().anyMatch(AccountRules::isUnprintable)) {
      return "A name needs 1 to "
          + MAX_NAME_CHARS
          + " printable characters, with no space at either end.";
    }
    if (password.length > MAX_PASSWORD_CHARS
        || Character.codePointCount(password, 0, password.length) < minPasswordLength) {
      return "A password needs " + minPasswordLength + " to " + MAX_PASSWORD_CHARS + " characters.";
    }
    return null;
  }

  private static boolean isUnprintable(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
