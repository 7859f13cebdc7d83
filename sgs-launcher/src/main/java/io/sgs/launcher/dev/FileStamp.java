package io.sgs.launcher.dev;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The names, sizes and times of some files at one moment. Comparing two stamps finds a save on
 * every system, whether the editor rewrites the file or renames another over it.
 */
record FileStamp(int files, long hash) {
  /** A folder's files beyond this many are not seen. */
  static final int MAX_FILES = 100_000;

  private static final int MAX_DEPTH = 64;

  static FileStamp of(Collection<Path> roots) {
    return of(roots, file -> true);
  }

  static FileStamp of(Collection<Path> roots, Predicate<Path> wanted) {
    var hasher = Hashing.farmHashFingerprint64().newHasher();
    int files = 0;
    for (Path root : roots) {
      for (Map.Entry<Path, BasicFileAttributes> file : scan(root).entrySet()) {
        if (wanted.test(file.getKey())) {
          BasicFileAttributes seen = file.getValue();
          hasher.putUnencodedChars(
              file.getKey() + " " + seen.size() + " " + seen.lastModifiedTime() + seen.fileKey());
          files++;
        }
      }
    }
    return new FileStamp(files, hasher.hash().asLong());
  }

  /** Returns the files in a folder and below it, without those that editors leave there. */
  static List<Path> filesIn(Path root) {
    return List.copyOf(scan(root).keySet());
  }

  /** A file that is missing or unreadable is left out, since it may be in the middle of a save. */
  private static SortedMap<Path, BasicFileAttributes> scan(Path root) {
    var found = new TreeMap<Path, BasicFileAttributes>();
    var visitor =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return !folder.equals(root) && (isScratch(folder) || folder.endsWith("node_modules"))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && (file.equals(root) || !isScratch(file))) {
              found.put(file, attributes);
            }
            return found.size() < MAX_FILES ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult postVisitDirectory(Path folder, IOException failure) {
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, visitor);
    } catch (IOException impossible) {
      throw new AssertionError("The visitor throws nothing.", impossible);
    }
    return found;
  }

  /** Whether this is a hidden file, or the backup or lock of Vim, Emacs or IntelliJ. */
  private static boolean isScratch(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.startsWith(".") || name.startsWith("#") || name.endsWith("~");
  }
}
