package io.sgs.service;

/**
 * A service that is active on only one node of a cluster at a time. Every node constructs it,
 * readies it and shuts it down like any other service. A lone server activates it at each boot.
 *
 * <p>Its {@link #getName} says which services of different nodes are the same one, so it must not
 * change between builds. The two calls here come outside any transaction and never overlap, on a
 * thread that may block.
 */
public interface SingletonService extends Service {
  /**
   * Called once this node has become the owner, after the game's {@code started}. Start the work,
   * and return. After a failure it is called again, with a higher epoch and no {@link #deactivate}
   * between.
   *
   * @param epoch is higher than that of any earlier activation, on any node. An outside system can
   *     use it to refuse a former owner that does not know yet that it has been replaced.
   */
  void activate(long epoch) throws Exception;

  /**
   * Called on the active node as it stops, before {@link #shutdown}. On a clean stop transactions
   * still commit, and no other node activates until this has returned or {@code
   * sgs.shutdown.timeout} has passed. A node that has lost its lease calls it too, but commits
   * nothing, and another node may be active by then.
   */
  void deactivate();
}
