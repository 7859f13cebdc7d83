package io.sgs.engine.resume;

import io.sgs.protocol.ResumableLink;

/**
 * Tells the resumable clients of one port about a cluster's other nodes, on the link's executor.
 */
public interface Guide {
  /** A resumable session's connection. */
  interface Follower {
    /** Call it on the link's executor, in the same task that made the connection. */
    void follow(Guide guide);

    /** Leads to {@link Guide#nameOtherNodes}. Any thread may call it. */
    void hearOfOtherNodes();

    /** Leads to {@link Guide#sendAway}. Any thread may call it. */
    void leave();
  }

  /** For a server that is alone. */
  Guide NONE =
      new Guide() {
        @Override
        public void nameOtherNodes(ResumableLink link) {}

        @Override
        public void sendAway(ResumableLink link) {
          link.abort();
        }
      };

  void nameOtherNodes(ResumableLink link);

  /** Closes the link, and leaves its session waiting. */
  void sendAway(ResumableLink link);
}
