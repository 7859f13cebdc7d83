package io.sgs.engine.store;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens a world that a power cut has damaged, at its last consistent commit. Only what was being
 * written can be mended: the write-ahead logs, and the last record of the manifest.
 *
 * <p>It holds the data folder's lock until it is closed. The world is untouched until {@link
 * #apply} has a durable copy of it, and a crash after that leaves it either damaged as it was or
 * recovered.
 */
public final class RocksRecovery implements AutoCloseable {
  /**
   * What a recovery would do.
   *
   * @param damage why the world does not open as it is
   * @param keptBatches those in the logs that come before the damage
   * @param droppedBytes about how much of the logs goes, from the damage on
   * @param laterBatches how many whole batches that has at least. After each damaged place, RocksDB
   *     skips the rest of a block of 32 KiB.
   * @param laterPlay the application time from the last batch kept to the last of those
   */
  public record Plan(
      String damage, long keptBatches, long droppedBytes, long laterBatches, Duration laterPlay) {}

  private record Contents(long batches, long bytesLeftOut, long applicationMillis) {}

  private final RocksStore.Options options;
  private final Path world;
  private final FolderLock lock;
  private boolean manifestIsTorn;

  public RocksRecovery(RocksStore.Options options) {
    RocksLibrary.load();
    this.options = options;
    this.world = options.root().resolve(RocksDatabase.WORLD);
    this.lock = FolderLock.take(options.root());
  }

  /**
   * Tries the recovery on a copy. Returns null if the world needs none.
   *
   * @throws IOException if the damage is of a kind that only a backup mends
   */
  public @Nullable Plan plan() throws IOException {
    String damage;
    try (RocksStore whole = RocksStore.openReadOnly(options)) {
      whole.verify();
      return null;
    } catch (StoreFailedException failure) {
      if (failure.getCause() == null) {
        throw failure; // It is no damage, but a newer format.
      }
      damage = String.valueOf(failure.getCause().getMessage());
    }
    Path trial = world.resolveSibling("world.recovering");
    try {
      WorldFolders.delete(trial);
      copyWorldTo(trial);
      manifestIsTorn = damage.contains("MANIFEST");
      mendManifest(trial);
      Contents readable = contentsOf(trial, LogReplay.Mode.PAST_DAMAGE);
      Contents kept = contentsOf(trial, LogReplay.Mode.UP_TO_DAMAGE);
      return new Plan(
          damage,
          kept.batches,
          kept.bytesLeftOut,
          readable.batches - kept.batches,
          Duration.ofMillis(readable.applicationMillis - kept.applicationMillis));
    } catch (IOException | StoreFailedException failure) {
      throw new IOException(
          "The world in %s cannot be recovered, and nothing was changed. It is damaged (%s), and a trial on a copy failed (%s). Check the disk's free space, or restore a backup."
              .formatted(world, damage, Throwables.getRootCause(failure).getMessage()),
          failure);
    } finally {
      WorldFolders.delete(trial);
    }
  }

  /** Carries out the {@link #plan}, and returns the folder that has the damaged world. */
  public Path apply() throws IOException {
    Path damaged = WorldFolders.beside(world, "damaged");
    copyWorldTo(damaged);
    mendManifest(world);
    RocksDatabase.dropDamagedBatches(options, world, lock);
    return damaged;
  }

  private Contents contentsOf(Path folder, LogReplay.Mode mode) throws IOException {
    try (var store = new RocksStore(RocksDatabase.openDamaged(options, folder, mode))) {
      LogReplay replay = store.database().replay();
      if (manifestIsTorn && replay.missesALog()) {
        throw new IOException("the manifest has lost a flush that was complete");
      }
      if (mode == LogReplay.Mode.UP_TO_DAMAGE) {
        store.verify();
      }
      return new Contents(replay.batches(), replay.bytesLeftOut(), store.applicationMillis());
    }
  }

  /**
   * RocksDB refuses a last record with a wrong checksum, and ignores one that is cut short. So this
   * cuts off the zeros that stand for unwritten bytes, or one byte if there are none. The inventory
   * then refuses a cut into what had been synced, which RocksDB may have acted on.
   */
  private void mendManifest(Path folder) throws IOException {
    if (manifestIsTorn) {
      Path manifest = folder.resolve(Inventory.manifest(folder));
      byte[] bytes = Files.readAllBytes(manifest);
      int length = Math.max(0, bytes.length - 1);
      while (length > 0 && bytes[length] == 0 && bytes[length - 1] == 0) {
        length--;
      }
      try (var file = FileChannel.open(manifest, StandardOpenOption.WRITE)) {
        file.truncate(length).force(true);
      }
    }
    if (!Inventory.checkManifest(folder) && manifestIsTorn) {
      throw new IOException("there is no " + Inventory.FILE + " to tell how much was synced");
    }
  }

  /** Tables never change, so the copy shares them, and costs little however large the world is. */
  private void copyWorldTo(Path copy) throws IOException {
    Files.createDirectory(copy);
    List<Path> files;
    try (Stream<Path> all = Files.list(world)) {
      files = all.toList();
    }
    for (Path file : files) {
      Path target = copy.resolve(file.getFileName());
      if (!(file.toString().endsWith(".sst") && link(target, file))) {
        Inventory.sync(Files.copy(file, target));
      }
    }
    Inventory.sync(copy);
    Inventory.sync(options.root());
  }

  private static boolean link(Path link, Path file) throws IOException {
    try {
      Files.createLink(link, file);
      return true;
    } catch (UnsupportedOperationException | FileSystemException noHardLinks) {
      return false;
    }
  }

  @Override
  public void close() {
    lock.close();
  }
}
