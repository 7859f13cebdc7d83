package io.sgs.wire.schema;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Hands out the C# identifiers of one scope, such as the members of a class.
 *
 * <p>An identifier is in PascalCase, so it is never a keyword. One that is taken gets underscores
 * at its end. The game's own name still travels in messages, as a {@link #literal}.
 */
final class CSharpNames {
  private static final List<String> MEMBERS_OF_OBJECT =
      List.of(
          "Equals",
          "Finalize",
          "GetHashCode",
          "GetType",
          "MemberwiseClone",
          "ReferenceEquals",
          "ToString");

  /** The compiler gives a record these members, so neither it nor a field may have their names. */
  private static final List<String> MEMBERS_OF_RECORD =
      List.of("EqualityContract", "Equals", "GetHashCode", "PrintMembers", "ToString");

  private static final Set<String> KEYWORDS =
      Set.of(
          """
          abstract as base bool break byte case catch char checked class const continue decimal
          default delegate do double else enum event explicit extern false finally fixed float for
          foreach goto if implicit in int interface internal is lock long namespace new null object
          operator out override params private protected public readonly ref return sbyte sealed
          short sizeof stackalloc static string struct switch this throw true try typeof uint ulong
          unchecked unsafe ushort using virtual void volatile while"""
              .split("\\s"));

  private final Set<String> taken;

  CSharpNames(Collection<String> reserved) {
    taken = new HashSet<>(reserved);
  }

  /** A scope in which records are declared. */
  static CSharpNames recordTypes(String... reserved) {
    var names = new CSharpNames(MEMBERS_OF_RECORD);
    names.taken.addAll(List.of(reserved));
    return names;
  }

  /** As {@link #membersOf}, and C# also forbids a record to have a member named Clone. */
  static CSharpNames membersOfRecord(String owner, String... reserved) {
    var names = membersOf(owner, reserved);
    names.taken.add("Clone");
    return names;
  }

  /**
   * A member may not be named as its class is, and should not hide one of {@code object}. It may be
   * a record, or belong to one.
   */
  static CSharpNames membersOf(String owner, String... reserved) {
    var names = new CSharpNames(MEMBERS_OF_OBJECT);
    names.taken.addAll(MEMBERS_OF_RECORD);
    names.taken.add(owner);
    names.taken.addAll(List.of(reserved));
    return names;
  }

  /** Gives {@code MaxHp} for {@code maxHp} or {@code max_hp}. */
  String claim(String name) {
    return unique(pascalCase(name));
  }

  /** Gives {@code IronSword} for {@code IRON_SWORD}. */
  String claimConstant(String name) {
    return claim(name.equals(name.toUpperCase(Locale.ROOT)) ? name.toLowerCase(Locale.ROOT) : name);
  }

  private String unique(String wanted) {
    return taken.add(wanted) ? wanted : unique(wanted + "_");
  }

  private static String pascalCase(String name) {
    var text = new StringBuilder();
    boolean startsWord = true;
    for (int c : name.codePoints().toArray()) {
      if (Character.isBmpCodePoint(c) && Character.isLetterOrDigit(c)) {
        text.appendCodePoint(startsWord ? Character.toUpperCase(c) : c);
      } else if (c > 0x7f) {
        // C# allows no other character in a name, not even a letter that takes two chars.
        text.append("U%04X".formatted(c));
      }
      startsWord = c <= 0x7f && !Character.isLetterOrDigit(c);
    }
    return text.isEmpty() || Character.isDigit(text.charAt(0)) ? "_" + text : text.toString();
  }

  static boolean isNamespace(String name) {
    return Arrays.stream(name.split("\\.", -1))
        .allMatch(part -> part.matches("[\\p{L}_][\\p{L}\\p{Nd}_]*") && !KEYWORDS.contains(part));
  }

  /** A string literal, in ASCII. */
  static String literal(String text) {
    return text.chars()
        .mapToObj(
            c ->
                c < ' ' || c > '~' || c == '"' || c == '\\'
                    ? "\\u%04x".formatted(c)
                    : Character.toString(c))
        .collect(joining("", "\"", "\""));
  }
}
