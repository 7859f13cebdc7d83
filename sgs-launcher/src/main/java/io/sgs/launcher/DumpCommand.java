package io.sgs.launcher;

import io.sgs.engine.config.Config;
import io.sgs.engine.store.Store;
import io.sgs.engine.world.StoredWorld;
import io.sgs.engine.world.WorldDump;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "dump", description = "Write the world's objects, names and tasks as JSON Lines.")
final class DumpCommand extends WorldCommand {
  @Option(names = "--object", paramLabel = "ID", description = "Write this object alone.")
  @Nullable Long object;

  @Override
  int run(Config config) throws IOException {
    // System.out would hide a full disk, and go on after a pipe has closed.
    try (Store store = openReadOnly(config);
        var out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16)) {
      var dump = new WorldDump(new StoredWorld(store));
      if (object != null) {
        return dump.writeObject(object, out)
            ? ExitCode.OK
            : fail("There is no object " + object + ".");
      }
      long damaged = dump.writeAll(out, progress);
      return damaged == 0
          ? ExitCode.OK
          : fail(
              "%d records are damaged. Their lines have the key \"damaged\".".formatted(damaged));
    }
  }

  private static int fail(String message) {
    Main.printError(message);
    return ExitCode.SOFTWARE;
  }
}
