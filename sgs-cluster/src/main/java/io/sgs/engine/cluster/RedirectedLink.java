package io.sgs.engine.cluster;

/** A resumable client that can be told of other nodes. Any thread may call it. */
interface RedirectedLink {
  /** Tells the client where else it could resume. */
  void nameOtherNodes();

  /** Closes the link, and leaves the session waiting for its client to resume elsewhere. */
  void sendAway();
}
