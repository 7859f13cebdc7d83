package io.sgs.wire.players;

import java.security.SecureRandom;
import java.util.Locale;

/** Codes that cannot be guessed, and that a person can read out and type. */
public final class RandomCodes {
  /** Crockford's base 32, which has no I, L, O or U. */
  private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

  private static final SecureRandom RANDOM = new SecureRandom();

  private RandomCodes() {}

  /** Each character holds five bits. */
  public static String next(int length) {
    var code = new StringBuilder(length);
    RANDOM.ints(length, 0, ALPHABET.length()).forEach(i -> code.append(ALPHABET.charAt(i)));
    return code.toString();
  }

  /** Forgives lower case, spaces, hyphens, and the letters that are mistaken for 0 and 1. */
  public static String asMeant(String typed) {
    return typed
        .replaceAll("[\\h\\v-]", "")
        .toUpperCase(Locale.ROOT)
        .replace('O', '0')
        .replace('I', '1')
        .replace('L', '1');
  }
}
