package io.sgs.accounts.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** The file that holds what a device logs in with, as a name, a space and a secret. */
record DeviceFile(Path path) {
  record Login(String name, String secret) {}

  @Nullable Login read() {
    try {
      if (!Files.exists(path)) {
        return null;
      }
      String[] parts = Files.readString(path).strip().split(" ", -1);
      if (parts.length != 2) {
        throw new IOException(path + " does not hold a device's secret. Give another path.");
      }
      return new Login(parts[0], parts[1]);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A guest has no other way in, so a crash must leave either the old secret or the new one. */
  void write(Login login) {
    try {
      Path folder = Files.createDirectories(path.toAbsolutePath().getParent());
      Path next = Files.createTempFile(folder, "device", null); // Only its owner can read it.
      try (FileChannel file = FileChannel.open(next, StandardOpenOption.WRITE)) {
        String line = login.name + " " + login.secret + "\n";
        file.write(ByteBuffer.wrap(line.getBytes(StandardCharsets.UTF_8)));
        file.force(true);
      }
      Files.move(next, path, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  void delete() {
    try {
      Files.deleteIfExists(path);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
