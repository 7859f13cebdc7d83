package io.sgs.engine.outbox;

import java.util.ArrayDeque;

/** What one client that is behind has yet to take. */
final class UnsentQueue {
  static final int ENTRY_BYTES = 48;

  final ArrayDeque<Outbound> messages = new ArrayDeque<>();
  long queuedBytes;
  int sheddable;
  long linkBytes; // held by the link itself, as last seen
  boolean ending; // its last message is queued
  boolean onNotice;
  long deadlineNanos; // when it is dropped, if still on notice

  long bytes() {
    return queuedBytes + linkBytes;
  }

  static int sizeOf(Outbound message) {
    return ENTRY_BYTES + message.payloadBytes();
  }
}
