package io.sgs.engine.cluster;

import java.util.Set;

/**
 * The store's record of one build on one node: when it began there, and which class descriptions it
 * writes. A build that a node reloads ranks as a node that has just started would. Thread-safe.
 */
public interface NodeBuild {
  /** As {@code Store.classId}, and notes this build as a writer of the description. */
  int classId(byte[] description);

  /** The ids that {@link #classId} has returned. It does not block. */
  Set<Integer> classIds();

  /** Asks the database, and never a cache. */
  ClassWriters writersOf(int classId);

  /**
   * This is the same on all nodes that run the build, and higher for a build that was first run
   * later.
   */
  int order();

  /** Records another build on the same node. */
  NodeBuild next(long digest);

  /**
   * Ends this record, so that the node no longer counts as a writer of what only this build wrote.
   * It may be repeated.
   */
  void withdraw(NodeBuild serving);
}
