package io.sgs.engine.config;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a secret from the file that its key names with {@link #SUFFIX} added. */
final class SecretFile {
  static final String SUFFIX = ".file";

  private static final int MAX_BYTES = 64 << 10;

  private SecretFile() {}

  /** Turns an assignment to sgs.web.token.file, say, into one to sgs.web.token. */
  static Assignment read(Assignment given, Setting<?> secret, Path base) {
    Path file = Settings.CLUSTER_PASSWORD_FILE.read(given, base).orElse(null);
    return file == null
        ? new Assignment(secret.key(), "", given.origin(), true)
        : new Assignment(secret.key(), contents(file, given), given.origin() + ", " + file, true);
  }

  /** The errors leave out the path, since a common slip is to put the secret itself there. */
  private static String contents(Path file, Assignment given) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (NoSuchFileException e) {
      throw given.error("names a file that does not exist. Give the path of the secret's file.");
    } catch (AccessDeniedException e) {
      throw given.error("names a file that this user may not read. Change its permissions.");
    } catch (IOException e) {
      throw given.error("names a folder, or a file that cannot be read. Check the path.");
    }
    String secret = CharMatcher.anyOf("\r\n").trimTrailingFrom(TextDecoder.decode(bytes));
    if (secret.isEmpty() || bytes.length > MAX_BYTES) {
      throw given.error("names a file that is empty or over 64 KiB. Put only the secret in it.");
    }
    return secret;
  }
}
