package io.sgs.engine.outbox;

import java.util.ArrayDeque;

/** What one client that is behind has yet to take. */
final class UnsentQueue {
  static final int ENTRY_BYTES = 48;

  final ArrayDeque<Outbound> messages = new ArrayDeque<>();
  long queuedBytes;
  int sheddable;
  long linkBytes; // The link itself held this much when it was last looked at.
  boolean ending; // The client's last message is queued.
  boolean onNotice;
  long deadlineNanos; // The client is dropped then, if it is still on notice.

  long bytes() {
    return queuedBytes + linkBytes;
  }

  static int sizeOf(Outbound message) {
    return ENTRY_BYTES + message.payloadBytes();
  }
}
