package io.sgs.engine.admin;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.QueuedLogger;
import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * Keeps the files in the data folder by which a server's own user finds and enters its admin port.
 */
public final class AdminFiles {
  private static final String TOKEN = "admin.token";
  private static final String URL = "admin.url";

  private AdminFiles() {}

  public static boolean exist(Config config) {
    return Files.exists(file(config, URL));
  }

  /** Returns the URL of the admin port of the server that is running on this world. */
  public static URI url(Config config) throws IOException {
    try {
      return URI.create(read(config, URL));
    } catch (NoSuchFileException | IllegalArgumentException none) {
      throw new IOException(
          "A server without an admin port, or another command, is using %s. Stop it first, or start the server with sgs.admin.port."
              .formatted(config.get(Settings.APP_ROOT)),
          none);
    }
  }

  /** Returns the token of the server that is running on this world. */
  public static String token(Config config) throws IOException {
    try {
      return read(config, TOKEN);
    } catch (NoSuchFileException configured) {
      if (config.get(Settings.ADMIN_TOKEN).isEmpty()) {
        throw new IOException("The server has a sgs.admin.token. Give the same here.", configured);
      }
      return chooseToken(config);
    }
  }

  /**
   * Deletes the files, so that nothing points at a closed port. Call this with the folder locked.
   */
  public static void remove(Config config) {
    try {
      Files.deleteIfExists(file(config, URL));
      Files.deleteIfExists(file(config, TOKEN));
    } catch (IOException failure) {
      QueuedLogger.of(AdminFiles.class).warn("Cannot delete a stale file: {}", failure.toString());
    }
  }

  static String chooseToken(Config config) throws IOException {
    String token =
        config.get(Settings.ADMIN_TOKEN).map(String::strip).orElseGet(AdminFiles::randomToken);
    if (!token.matches("[!-~]{16,1024}")) {
      throw new IOException(
          "sgs.admin.token needs 16 to 1024 ASCII characters, with no spaces. Make one with: openssl rand -hex 24");
    }
    return token;
  }

  static void write(Config config, String url, String token) throws IOException {
    try {
      Files.createDirectories(config.get(Settings.APP_ROOT));
      if (config.get(Settings.ADMIN_TOKEN).isEmpty()) {
        writePrivately(file(config, TOKEN), token);
      }
      writePrivately(file(config, URL), url);
    } catch (IOException failure) {
      throw new IOException(
          "Cannot write the admin port's files (%s). Check the permissions of sgs.app.root."
              .formatted(failure),
          failure);
    }
  }

  static String whereTheTokenIs(Config config) {
    return config.get(Settings.ADMIN_TOKEN).isPresent()
        ? Settings.ADMIN_TOKEN.key()
        : file(config, TOKEN).toString();
  }

  private static String randomToken() {
    byte[] bytes = new byte[24];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  /** The file is new and private from its first moment, so nobody else can have it open. */
  private static void writePrivately(Path file, String line) throws IOException {
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } else {
      Files.createFile(file);
    }
    Files.writeString(file, line + "\n", StandardOpenOption.WRITE);
  }

  private static String read(Config config, String name) throws IOException {
    try {
      return Files.readString(file(config, name)).strip();
    } catch (AccessDeniedException denied) {
      throw new IOException(
          "Cannot read %s. Run this as the server's user.".formatted(file(config, name)), denied);
    }
  }

  private static Path file(Config config, String name) {
    return config.get(Settings.APP_ROOT).resolve(name);
  }
}
