package io.sgs.engine.store;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** A world's folder, and the copies of it that are kept beside it. */
public final class WorldFolders {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss.SSS'Z'").withZone(ZoneOffset.UTC);

  private WorldFolders() {}

  public static Path worldIn(Path root) {
    return root.resolve(RocksDatabase.WORLD);
  }

  /** Renames a world that no server has open, so that the next boot makes a new one. */
  public static Path moveAside(Path root) throws IOException {
    FolderLock lock = FolderLock.take(root);
    try (lock) {
      return Files.move(worldIn(root), beside(worldIn(root), "replaced"));
    }
  }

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
