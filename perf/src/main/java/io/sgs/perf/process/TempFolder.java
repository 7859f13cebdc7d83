package io.sgs.perf.process;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that is removed on close, or when the process is stopped. */
public final class TempFolder implements AutoCloseable {
  private final Path path;
  private final Runnable remove;

  public TempFolder(Path parent) {
    Path created;
    try {
      created = Files.createTempDirectory(parent, "sgs-load-");
    } catch (IOException e) {
      throw new LoadFailure("Cannot create a folder in " + parent + ". Choose --store-dir.", e);
    }
    path = created.toAbsolutePath();
    remove = ShutdownHooks.register(() -> delete(created));
  }

  public Path path() {
    return path;
  }

  /** Tries more than once, because a server that is being halted may still be creating files. */
  public static void delete(Path folder) {
    for (int attempt = 1; Files.exists(folder); attempt++) {
      try {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      } catch (IOException e) {
        if (attempt == 5) {
          System.err.println("Cannot remove " + folder + ": " + e.getMessage());
          return;
        }
      }
    }
  }

  @Override
  public void close() {
    remove.run();
  }
}
