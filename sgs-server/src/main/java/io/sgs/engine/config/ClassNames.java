package io.sgs.engine.config;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Checks the form of class names, and expands short names and Darkstar's own. */
final class ClassNames {
  private static final Pattern CLASS_NAME =
      Pattern.compile("\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*(?<!\\.)");
  private static final Map<String, String> FROM_DARKSTAR =
      Map.of(
          "com.sun.sgs.impl.auth.NullAuthenticator", "io.sgs.auth.NullAuthenticator",
          "com.sun.sgs.impl.auth.NamePasswordAuthenticator",
              "io.sgs.engine.auth.PasswordAuthenticator");

  private ClassNames() {}

  static String resolve(String name, Map<String, String> shortNames) {
    if (!CLASS_NAME.matcher(name).matches() || name.endsWith(".class") || name.endsWith(".java")) {
      throw new IllegalArgumentException("A class is named like com.example.MyGame.");
    }
    return shortNames.getOrDefault(
        name.toLowerCase(Locale.ROOT), FROM_DARKSTAR.getOrDefault(name, name));
  }

  static List<String> resolveList(String text, Map<String, String> shortNames) {
    if (text.isEmpty()) {
      return List.of();
    }
    return Arrays.stream(text.split("[:,;]", -1))
        .map(String::strip)
        .map(name -> name.isEmpty() ? name : resolve(name, shortNames))
        .toList();
  }
}
