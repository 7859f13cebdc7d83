package io.sgs.acceptance.commands;

import io.sgs.acceptance.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes what a clean clone would be, with any edits that are not committed yet. */
final class Checkout {
  private Checkout() {}

  /** Returns the copy's folder. Nothing in it is built. */
  static Path copyInto(Path parent) throws IOException, InterruptedException {
    Shell.require("tar", "mvn");
    Path copy = Files.createDirectory(parent.resolve("sgs")).toRealPath();
    Shell.run(
        Path.of(".."),
        "tar -c --exclude={target,node_modules,./.git,./data,./backups,./results} . | tar -x -C '%s'"
            .formatted(copy));
    return copy;
  }
}
