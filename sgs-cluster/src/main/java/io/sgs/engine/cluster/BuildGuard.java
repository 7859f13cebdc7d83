package io.sgs.engine.cluster;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ObjectIOException;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.serial.StoredClass;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.ObjectLoader;
import io.sgs.engine.txn.Transaction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Keeps a node from losing what another build of the game has stored, while both run. Thread-safe.
 *
 * <p>A stored field that this build lacks was either dropped by this build, or added by a newer
 * one. It counts as added while another live node writes it, and that node started or reloaded
 * after this build began here, or its build or its shape of the class came into use after ours. So
 * the block ends with the last such node, as after a rollback.
 *
 * <p>A node is noted as a writer before it stores anything, so an answer that is fetched after an
 * object was read covers that object. That is why "no writer" is never remembered beyond one
 * transaction. It costs one query for an object of an old shape, which the rewrite then ends.
 */
public final class BuildGuard implements ObjectLoader {
  private static final Logger log = QueuedLogger.of(BuildGuard.class);

  /** Spares the database while many events retry. */
  private static final long BLOCK_NANOS = TimeUnit.SECONDS.toNanos(1);

  private record Block(int node, long sinceNanos) {}

  private final Serializer serializer;
  private final NodeBuild build;
  private final Clock clock;

  // These are keyed by the id of a class description.
  private final Map<Integer, Block> rewriteBlocks = new ConcurrentHashMap<>();
  private final Map<Integer, Block> loadBlocks = new ConcurrentHashMap<>();

  BuildGuard(Serializer serializer, NodeBuild build, Clock clock) {
    this.serializer = serializer;
    this.build = build;
    this.clock = clock;
  }

  @Override
  public Serializer.Loaded load(Transaction txn, long id, byte[] bytes) {
    Serializer.Loaded loaded;
    try {
      loaded = serializer.read(bytes, txn);
    } catch (ObjectIOException unreadable) {
      if (!unreadable.shouldRetry()) {
        abortIf(txn, checkUnreadable(id, bytes));
      }
      throw unreadable;
    }
    if (serializer.hasSkippedFields() && !Arrays.equals(loaded.baseline(), bytes)) {
      SpeculativeAttempt.of(txn).partlyRead.put(id, bytes);
    }
    return loaded;
  }

  /** A removal counts too, since what it removes may have been copied elsewhere. */
  @Override
  public void checkWrites(Transaction txn) {
    var cleared = new BitSet();
    SpeculativeAttempt.of(txn)
        .partlyRead
        .forEach(
            (id, before) -> {
              if (!Arrays.equals(before, txn.attempt().read(Key.of(Space.OBJECT, id)))) {
                abortIf(txn, checkRewrite(id, before, cleared));
              }
            });
  }

  /** Dooms the transaction, so that game code cannot swallow the cause. */
  private static void abortIf(Transaction txn, @Nullable OtherBuildException cause) {
    if (cause != null) {
      throw txn.attempt().abort(cause);
    }
  }

  /**
   * Returns why an object may not be replaced or removed, or null if it may.
   *
   * @param cleared the descriptions found harmless since the transaction's last read; it is added
   *     to
   */
  private @Nullable OtherBuildException checkRewrite(long objectId, byte[] stored, BitSet cleared) {
    for (StoredClass described : serializer.classesIn(stored)) {
      int id = described.id();
      String skipped = cleared.get(id) ? null : described.skipped();
      if (skipped == null) {
        continue;
      }
      int node = recentlyBlocking(rewriteBlocks, id);
      if (node != 0) {
        return cannotRewrite(objectId, skipped, node);
      }
      node = newerWriter(described);
      if (node != 0) {
        return block(rewriteBlocks, id, node, cannotRewrite(objectId, skipped, node));
      }
      cleared.set(id);
    }
    return null;
  }

  private int newerWriter(StoredClass described) {
    ClassWriters theirs = writersOf(described.id());
    if (theirs.newer() != 0 || theirs.latestOther() == 0) {
      return theirs.newer();
    }
    ClassWriters ours = writersOf(serializer.descriptionIdOf(requireNonNull(described.type())));
    return theirs.first() > ours.first() ? theirs.latestOther() : 0;
  }

  /** For an object that failed to load: returns why that is worth a retry, or null if it is not. */
  private @Nullable OtherBuildException checkUnreadable(long objectId, byte[] stored) {
    List<StoredClass> classes;
    try {
      classes = serializer.classesIn(stored);
    } catch (ObjectIOException | LinkageError beyondAnyBuild) {
      return null;
    }
    for (StoredClass described : classes) {
      if (described.current()) {
        continue;
      }
      int node = recentlyBlocking(loadBlocks, described.id());
      if (node != 0) {
        return cannotLoad(objectId, described, node);
      }
      node = writersOf(described.id()).latestOther();
      if (node != 0) {
        return block(loadBlocks, described.id(), node, cannotLoad(objectId, described, node));
      }
    }
    return null;
  }

  private ClassWriters writersOf(int descriptionId) {
    return Transaction.askStore(() -> build.writersOf(descriptionId));
  }

  private int recentlyBlocking(Map<Integer, Block> blocks, int id) {
    Block block = blocks.get(id);
    return block != null && clock.nanoTime() - block.sinceNanos < BLOCK_NANOS ? block.node : 0;
  }

  private OtherBuildException block(
      Map<Integer, Block> blocks, int id, int node, OtherBuildException why) {
    Block before = blocks.put(id, new Block(node, clock.nanoTime()));
    if (before == null || before.node != node) {
      log.warn("{}", why.getMessage());
    }
    return why;
  }

  private static OtherBuildException cannotRewrite(long objectId, String skipped, int node) {
    return waiting(
        "Object %d holds %s from the newer build on node %d, which changing it here would lose."
            .formatted(objectId, skipped, node));
  }

  private static OtherBuildException cannotLoad(long objectId, StoredClass described, int node) {
    return waiting(
        "Object %d cannot be loaded here. It holds a %s from the build on node %d, and this build %s."
            .formatted(
                objectId,
                described.name(),
                node,
                described.type() == null ? "lacks that class" : "has another form of that class"));
  }

  private static OtherBuildException waiting(String cause) {
    return new OtherBuildException(
        cause
            + " The event is retried until it moves to another node, or that build has gone."
            + " Drain or reload this node to finish the deploy.");
  }
}
