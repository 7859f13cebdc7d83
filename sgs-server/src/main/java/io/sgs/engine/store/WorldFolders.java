package io.sgs.engine.store;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** The copies of a world that a restore or a recovery makes beside it. */
final class WorldFolders {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss.SSS'Z'").withZone(ZoneOffset.UTC);

  private WorldFolders() {}

  /** Names a folder that is kept for the operator, such as {@code world.replaced-TIME}. */
  static Path beside(Path world, String why) {
    return world.resolveSibling("world." + why + "-" + STAMP.format(Instant.now()));
  }

  static void delete(Path copy) throws IOException {
    if (Files.exists(copy)) {
      MoreFiles.deleteRecursively(copy, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
