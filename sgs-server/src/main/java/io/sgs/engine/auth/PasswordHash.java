package io.sgs.engine.auth;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.CharBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** An Argon2id hash with its salt and cost. It is stored in the PHC string format. */
final class PasswordHash {
  private static final int SALT_BYTES = 16;
  private static final int HASH_BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Pattern FORMAT =
      Pattern.compile(
          "\\$argon2id\\$v=19\\$m=([1-9]\\d{0,6}),t=([1-9]\\d{0,2}),p=1"
              + "\\$([A-Za-z0-9+/]{22})\\$([A-Za-z0-9+/]{43})");

  record Cost(int memoryKib, int passes) {}

  private final Cost cost;
  private final byte[] salt;
  private final byte[] hash;

  private PasswordHash(Cost cost, byte[] salt, byte[] hash) {
    this.cost = cost;
    this.salt = salt;
    this.hash = hash;
  }

  static PasswordHash of(char[] password, Cost cost) {
    byte[] salt = randomBytes(SALT_BYTES);
    return new PasswordHash(cost, salt, derive(password, salt, cost));
  }

  /** Returns a hash that no password matches, and that takes as long to check as a real one. */
  static PasswordHash decoy(Cost cost) {
    return new PasswordHash(cost, randomBytes(SALT_BYTES), randomBytes(HASH_BYTES));
  }

  static PasswordHash decode(byte[] record) {
    Matcher parts = FORMAT.matcher(new String(record, US_ASCII));
    if (!parts.matches()) {
      throw new IllegalStateException(
          "The account's password is stored in a form that this version does not know. Upgrade"
              + " the server, or give the account a new password.");
    }
    return new PasswordHash(
        new Cost(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))),
        Base64.getDecoder().decode(parts.group(3)),
        Base64.getDecoder().decode(parts.group(4)));
  }

  byte[] encode() {
    Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
    return String.format(
            Locale.ROOT,
            "$argon2id$v=19$m=%d,t=%d,p=1$%s$%s",
            cost.memoryKib(),
            cost.passes(),
            base64.encodeToString(salt),
            base64.encodeToString(hash))
        .getBytes(US_ASCII);
  }

  Cost cost() {
    return cost;
  }

  boolean matches(char[] password) {
    return MessageDigest.isEqual(derive(password, salt, cost), hash);
  }

  private static byte[] derive(char[] password, byte[] salt, Cost cost) {
    var argon2 = new Argon2BytesGenerator();
    argon2.init(
        new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
            .withVersion(Argon2Parameters.ARGON2_VERSION_13)
            .withMemoryAsKB(cost.memoryKib())
            .withIterations(cost.passes())
            .withParallelism(1)
            .withSalt(salt)
            .build());
    // Keyboards differ in whether an accented letter is one character or two.
    byte[] text =
        Normalizer.normalize(CharBuffer.wrap(password), Normalizer.Form.NFC).getBytes(UTF_8);
    byte[] hash = new byte[HASH_BYTES];
    argon2.generateBytes(text, hash);
    Arrays.fill(text, (byte) 0);
    return hash;
  }

  private static byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }
}
