package io.sgs.launcher.dev;

import io.sgs.engine.store.WorldFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What development remembers of a world. It lies in the world's folder, so it goes wherever that is
 * moved, and ends with it.
 *
 * @param aheadMillis how far the world's wall time has been moved
 */
record WorldNote(Path root, String id, long aheadMillis) {
  private static final String NAME = "sgs-dev.txt";
  private static final Pattern TEXT =
      Pattern.compile("world=(\\S+)\\s+aheadMillis=(\\d{1,13})\\s*");

  /** A world that has no readable note gets a new one. */
  static WorldNote of(Path root) {
    try {
      Matcher note = TEXT.matcher(Files.readString(WorldFolders.worldIn(root).resolve(NAME)));
      if (note.matches()) {
        return new WorldNote(root, note.group(1), Long.parseLong(note.group(2)));
      }
    } catch (IOException none) {
      // The world is new, or has only been served by sgs run.
    }
    return new WorldNote(root, UUID.randomUUID().toString(), 0);
  }

  WorldNote movedBy(long millis) {
    return new WorldNote(root, id, aheadMillis + millis);
  }

  void write() throws IOException {
    Path draft = WorldFolders.worldIn(root).resolve(NAME + ".new");
    Files.writeString(draft, "world=%s\naheadMillis=%s\n".formatted(id, aheadMillis));
    Files.move(draft, draft.resolveSibling(NAME), StandardCopyOption.ATOMIC_MOVE);
  }
}
