package io.sgs.engine.store;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BackupEngine;
import org.rocksdb.BackupEngineOptions;
import org.rocksdb.Env;
import org.rocksdb.RestoreOptions;
import org.rocksdb.RocksDBException;

/**
 * A folder of backups, kept by RocksDB's backup engine. Each is the world as of one batch, and
 * shares its unchanged files with the others. One that is cut short leaves the others whole.
 *
 * <p>Every failure is an {@link IOException}: trouble with a backup must never stop a server.
 */
public final class RocksBackups {
  public record Backup(int id, Instant time, long bytes) {
    @Override
    public String toString() {
      return "Backup %d of %s (%d bytes)".formatted(id, time, bytes);
    }
  }

  /**
   * A finished restore.
   *
   * @param replaced where the world that was there before now is
   */
  public record Restored(Backup backup, @Nullable Path replaced) {}

  /** The backup engine deletes files that it does not know, so it gets only a folder of its own. */
  private static final String MARKER = "sgs-backups";

  private interface Use<T> {
    T apply(BackupEngine engine) throws RocksDBException, IOException;
  }

  private final Path folder;

  public RocksBackups(Path folder) {
    this.folder = folder.toAbsolutePath().normalize();
  }

  /**
   * Adds a backup of a store, which goes on committing meanwhile. Closing the store waits for it.
   *
   * @param keep how many backups to leave, or 0 for all
   * @param bytesPerSecond a limit on copying, or 0 for none
   */
  public Backup add(RocksStore store, int keep, long bytesPerSecond) throws IOException {
    claimFolder(store.database().folder());
    return use(
        bytesPerSecond,
        engine -> {
          store
              .database()
              .use(
                  db -> {
                    engine.createNewBackup(db, true);
                    return db;
                  });
          if (keep > 0) {
            engine.purgeOldBackups(keep);
          }
          return find(engine, null);
        });
  }

  /** Oldest first. */
  public List<Backup> list() throws IOException {
    return use(0, RocksBackups::listOf);
  }

  /**
   * Copies a backup beside the world, verifies the copy, and only then puts it in place.
   *
   * @param id null for the latest
   * @param replace whether a world that is there may be moved aside
   */
  public Restored restore(@Nullable Integer id, RocksStore.Options target, boolean replace)
      throws IOException {
    return use(
        0,
        engine -> {
          Backup backup = find(engine, id);
          try (FolderLock unused = FolderLock.take(target.root())) {
            Path world = target.root().resolve(RocksDatabase.WORLD);
            if (Files.exists(world) && !replace) {
              throw new IOException(
                  "There is a world in %s already. Add --replace to move it aside, or set sgs.app.root to an empty folder."
                      .formatted(target.root()));
            }
            return new Restored(backup, swapIn(copyOut(engine, backup, target), world));
          }
        });
  }

  private Path copyOut(BackupEngine engine, Backup backup, RocksStore.Options target)
      throws IOException {
    Path copy = target.root().resolve(RocksDatabase.RESTORING);
    WorldFolders.delete(copy);
    try (var options = new RestoreOptions(false)) {
      engine.restoreDbFromBackup(backup.id(), copy.toString(), copy.toString(), options);
      try (RocksStore store = RocksStore.openReadOnly(target, copy)) {
        store.verify();
      }
      return copy;
    } catch (RocksDBException | StoreFailedException failure) {
      // A failed restore returns while the engine's threads still copy. Closing it waits for them.
      engine.close();
      WorldFolders.delete(copy);
      throw new IOException(
          "Backup %d in %s cannot be restored, and nothing was changed: %s. If it is damaged, pick an earlier one with --id."
              .formatted(backup.id(), folder, Throwables.getRootCause(failure).getMessage()),
          failure);
    }
  }

  private static @Nullable Path swapIn(Path copy, Path world) throws IOException {
    Path aside = null;
    if (Files.exists(world)) {
      aside = WorldFolders.beside(world, "replaced");
      Files.move(world, aside, StandardCopyOption.ATOMIC_MOVE);
    }
    Files.move(copy, world, StandardCopyOption.ATOMIC_MOVE);
    Inventory.sync(requireNonNull(world.toAbsolutePath().getParent()));
    return aside;
  }

  private void claimFolder(Path world) throws IOException {
    if (folder.startsWith(world.toAbsolutePath().normalize())) {
      throw new IOException(
          "The backup folder %s is inside the world. Set sgs.backup.folder to one outside it."
              .formatted(folder));
    }
    if (Files.exists(folder.resolve(MARKER))) {
      return;
    }
    try {
      Path real = Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
      try (Stream<Path> files = Files.list(real)) {
        if (files.allMatch(file -> file.endsWith("lost+found"))) {
          Files.writeString(folder.resolve(MARKER), "Restore with: bin/sgs store restore FILE\n");
          return;
        }
      }
    } catch (IOException failure) {
      throw new IOException(
          "The backup folder %s cannot be used (%s). Set sgs.backup.folder to one that this user can write."
              .formatted(folder, failure),
          failure);
    }
    throw new IOException(
        "The folder %s holds other files than backups. Set sgs.backup.folder to an empty one."
            .formatted(folder));
  }

  private <T> T use(long bytesPerSecond, Use<T> use) throws IOException {
    if (!Files.exists(folder.resolve(MARKER))) {
      throw noBackups();
    }
    // Nobody can be adding to a folder on a read-only disk.
    try (FolderLock unused = Files.isWritable(folder) ? lock() : null) {
      RocksLibrary.load();
      try (var options = new BackupEngineOptions(folder.toString());
          BackupEngine engine =
              BackupEngine.open(
                  Env.getDefault(), options.setSync(true).setBackupRateLimit(bytesPerSecond))) {
        return use.apply(engine);
      }
    } catch (RocksDBException | StoreFailedException | StoreUnavailableException failure) {
      if (Throwables.getRootCause(failure) instanceof RocksDBException cause) {
        throw new IOException(
            "Using the backups in %s failed: %s. Check the disk's free space and the folder's permissions."
                .formatted(folder, cause.getMessage()),
            failure);
      }
      throw new IOException(failure.getMessage(), failure);
    }
  }

  private FolderLock lock() throws IOException {
    try {
      return FolderLock.take(folder);
    } catch (StoreFailedException taken) {
      throw new IOException(
          "Another backup or restore is using %s. Wait for it to finish.".formatted(folder), taken);
    }
  }

  private Backup find(BackupEngine engine, @Nullable Integer id) throws IOException {
    List<Backup> all = listOf(engine);
    int latest = all.isEmpty() ? 0 : all.get(all.size() - 1).id();
    // The engine leaves out what it cannot parse. An older one must not pass for the latest.
    int wanted =
        id != null ? id : Arrays.stream(engine.getCorruptedBackups()).reduce(latest, Math::max);
    if (wanted == 0 && id == null) {
      throw noBackups();
    }
    return all.stream()
        .filter(backup -> backup.id() == wanted)
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "Backup %d in %s is missing or damaged. Pick one with --id; 'sgs store backups' lists them."
                        .formatted(wanted, folder)));
  }

  private IOException noBackups() {
    return new IOException(
        "There are no backups in %s. Set sgs.backup.folder to where they are.".formatted(folder));
  }

  private static List<Backup> listOf(BackupEngine engine) {
    return engine.getBackupInfo().stream()
        .map(
            info ->
                new Backup(info.backupId(), Instant.ofEpochSecond(info.timestamp()), info.size()))
        .toList();
  }
}
