package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.QueuedLogger;
import io.sgs.engine.store.ClassWriters;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Keeps a node from losing what another build of the game has stored, while both run. Thread-safe.
 *
 * <p>A stored field that this build lacks was either dropped by this build, or added by a newer
 * one. It counts as added while another live node writes it, and that node started after this one,
 * or its build or its shape of the class came into use after ours. So the block ends with the last
 * such node, as after a rollback.
 *
 * <p>A node is noted as a writer before it stores anything, so an answer that is fetched after an
 * object was read covers that object. That is why "no writer" is never remembered beyond one
 * transaction. It costs one query for an object of an old shape, which the rewrite then ends.
 */
public final class BuildGuard {
  private static final Logger log = QueuedLogger.of(BuildGuard.class);

  /** Spares the database while many events retry. */
  private static final long BLOCK_NANOS = TimeUnit.SECONDS.toNanos(1);

  private record Block(int node, long sinceNanos) {}

  private final ClassTable classes;
  private final Decoder decoder;
  private final int ownNode;
  private final IntFunction<ClassWriters> writers;
  private final Clock clock;

  // By the id of a class description.
  private final Map<Integer, Block> rewriteBlocks = new ConcurrentHashMap<>();
  private final Map<Integer, Block> loadBlocks = new ConcurrentHashMap<>();

  public BuildGuard(
      Serializer serializer, int ownNode, IntFunction<ClassWriters> writers, Clock clock) {
    this.classes = serializer.classes();
    this.decoder = new Decoder(classes.catalog());
    this.ownNode = ownNode;
    this.writers = writers;
    this.clock = clock;
  }

  /** False until some read has skipped a field, which with one build none ever does. */
  public boolean hasSkippedFields() {
    return classes.hasSkippedFields();
  }

  /**
   * Returns why an object may not be replaced or removed, or null if it may.
   *
   * @param cleared the descriptions found harmless since the transaction's last read; it is added
   *     to
   */
  public @Nullable OtherBuildException checkRewrite(long objectId, byte[] stored, BitSet cleared) {
    try {
      for (int id : decoder.decode(stored).classIds()) {
        String skipped = cleared.get(id) ? null : classes.stored(id).skipped();
        if (skipped == null) {
          continue;
        }
        int node = recentlyBlocking(rewriteBlocks, id);
        if (node != 0) {
          return cannotRewrite(objectId, skipped, node);
        }
        node = newerWriter(id);
        if (node != 0) {
          return block(rewriteBlocks, id, node, cannotRewrite(objectId, skipped, node));
        }
        cleared.set(id);
      }
      return null;
    } catch (IOException damaged) {
      throw SerializationErrors.whileReading(damaged);
    }
  }

  private int newerWriter(int id) throws IOException {
    ClassWriters theirs = writers.apply(id);
    if (theirs.ofLaterBuild() != 0) {
      return theirs.ofLaterBuild();
    }
    int node = theirs.latestOther();
    if (node == 0 || node > ownNode) {
      return node;
    }
    Class<?> type = requireNonNull(classes.stored(id).type());
    return theirs.first() > writers.apply(classes.idOf(classes.local(type))).first() ? node : 0;
  }

  /** For an object that failed to load: returns why that is worth a retry, or null if it is not. */
  public @Nullable OtherBuildException checkUnreadable(long objectId, byte[] stored) {
    try {
      for (int id : decoder.decode(stored).classIds()) {
        StoredClass described = classes.stored(id);
        if (described.current()) {
          continue;
        }
        int node = recentlyBlocking(loadBlocks, id);
        if (node != 0) {
          return cannotLoad(objectId, described, node);
        }
        node = writers.apply(id).latestOther();
        if (node != 0) {
          return block(loadBlocks, id, node, cannotLoad(objectId, described, node));
        }
      }
      return null;
    } catch (IOException | LinkageError beyondAnyBuild) {
      return null;
    }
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
                described.description().name(),
                node,
                described.type() == null ? "lacks that class" : "has another form of that class"));
  }

  private static OtherBuildException waiting(String cause) {
    return new OtherBuildException(
        cause
            + " The event is retried until it moves to another node, or that build has gone."
            + " Drain this node to finish the deploy.");
  }
}
