package io.sgs.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the transcripts' notation for bytes. Throughout the runner, bytes are held as a string
 * with one character for each, which is also how adapters give payloads.
 */
final class Notation {
  sealed interface Item {}

  record Literal(String bytes) implements Item {}

  record Variable(String name) implements Item {}

  /** Matches any bytes to the end of its group. */
  record Rest() implements Item {}

  /** Its items follow their 16-bit length. */
  record Group(List<Item> items) implements Item {}

  private static final Pattern TOKEN =
      Pattern.compile(
          "\\G\\s*(\\[|]|'[^']*'|\\$\\w+|@[A-Z](/[^\\s\\]]*)?|\\.{3}|u(32|64):\\d+|(\\p{XDigit}{2})+(\\*\\d+)?|\\z)");

  private Notation() {}

  static List<Item> parse(String text, ToIntFunction<String> portOfNode) {
    return parseUntil("", TOKEN.matcher(text), portOfNode);
  }

  private static List<Item> parseUntil(String end, Matcher tokens, ToIntFunction<String> ports) {
    var items = new ArrayList<Item>();
    while (tokens.find()) {
      String token = tokens.group(1);
      if (token.equals(end)) {
        return items;
      } else if (token.isEmpty() || token.equals("]")) {
        break;
      }
      String tail = token.substring(1);
      items.add(
          switch (token.charAt(0)) {
            case '[' -> new Group(parseUntil("]", tokens, ports));
            case '.' -> new Rest();
            case '$' -> new Variable(tail);
            case '\'' -> new Literal(utf8(tail.substring(0, tail.length() - 1)));
            case '@' ->
                new Literal(
                    prefixed(FakeNodes.HOST + tail.substring(1))
                        + number(ports.applyAsInt(tail.substring(0, 1)), 4));
            case 'u' ->
                new Literal(
                    number(Long.parseLong(tail.substring(3)), tail.startsWith("32") ? 4 : 8));
            default -> new Literal(repeatedHex(Splitter.on('*').splitToList(token)));
          });
    }
    throw new IllegalArgumentException("The bytes have an unknown token, or unpaired brackets.");
  }

  private static String repeatedHex(List<String> hexAndTimes) {
    return text(HexFormat.of().parseHex(hexAndTimes.get(0)))
        .repeat(hexAndTimes.size() == 1 ? 1 : Integer.parseInt(hexAndTimes.get(1)));
  }

  static String number(long value, int size) {
    return text(HexFormat.of().parseHex("%016x".formatted(value))).substring(8 - size);
  }

  static String prefixed(String bytes) {
    return number(bytes.length(), 2) + bytes;
  }

  /** Where the field that starts at {@code at} with its 16-bit length ends. */
  static int endOfPrefixed(String bytes, int at) {
    return at + 2 + (bytes.charAt(at) << 8 | bytes.charAt(at + 1));
  }

  static String utf8(String text) {
    return text(text.getBytes(UTF_8));
  }

  static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  /** Shows the start of some bytes, for a failure's message. */
  static String describe(String bytes) {
    String start = bytes.substring(0, Math.min(bytes.length(), 200));
    return HexFormat.ofDelimiter(" ").formatHex(bytes(start))
        + " ("
        + start.replaceAll("[^ -~]", ".")
        + ")";
  }
}
