package io.sgs.engine.admin;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Numbers the classes and names of transactions, so that a write can name its writer in two bytes.
 * Thread-safe.
 */
final class LabelIds {
  private final Map<String, Character> numbers = new ConcurrentHashMap<>();

  @GuardedBy("this")
  private final List<String> names = new ArrayList<>(List.of("(unknown)"));

  /** Returns a label's number. Labels past the 65,535th share the number 0. */
  char numberOf(String code) {
    Character known = numbers.get(code);
    return known != null ? known : add(code);
  }

  private synchronized char add(String code) {
    if (names.size() > Character.MAX_VALUE) {
      return 0;
    }
    return numbers.computeIfAbsent(
        code,
        unknown -> {
          names.add(code);
          return (char) (names.size() - 1);
        });
  }

  synchronized String nameOf(char number) {
    return names.get(number);
  }
}
