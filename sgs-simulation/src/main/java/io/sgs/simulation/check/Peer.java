package io.sgs.simulation.check;

import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;

/** The model of one client and its session. */
final class Peer {
  enum Session {
    NONE,
    REFUSED,
    CONNECTED,
    /** Forced off, with its {@code disconnected} call still to come. */
    KICKED,
    GONE
  }

  /** A frame that commits have made due. One that is not required may be left out. */
  record Owed(Frame frame, boolean required) {
    private static final int MAX_OVERHEAD_BYTES = 128;

    /** The most that the server may count for keeping it. */
    int keptBytes() {
      return required
          ? MAX_OVERHEAD_BYTES
              + frame.channel().length()
              + frame.text().length()
              + Frame.paddingOf(frame.text())
          : 0;
    }
  }

  final int connection;
  final String player;
  final ArrayDeque<Owed> owed = new ArrayDeque<>();
  final ArrayDeque<Entry.Sent> unhandled = new ArrayDeque<>();
  final Set<String> channels = new HashSet<>();

  /** The channels that it has been in without a break since its last message was handled. */
  final Set<String> steadyChannels = new HashSet<>();

  Session session = Session.NONE;
  boolean open = true;
  boolean askedToLogOut;
  boolean resumable;
  boolean dropped;
  long owedBytes;
  long receivedBytes;

  Peer(int connection, String player) {
    this.connection = connection;
    this.player = player;
  }

  boolean isConnected() {
    return session == Session.CONNECTED;
  }

  /** Whether its {@code disconnected} call is still to come. */
  boolean isStored() {
    return session == Session.CONNECTED || session == Session.KICKED;
  }

  void owe(Frame frame, boolean required) {
    var due = new Owed(frame, required);
    owedBytes += due.keptBytes();
    if (open) {
      owed.add(due);
    }
  }

  boolean leave(String channel) {
    steadyChannels.remove(channel);
    return channels.remove(channel);
  }

  void end(Session state) {
    session = state;
    channels.clear();
    steadyChannels.clear();
  }

  @Override
  public String toString() {
    return "connection %d of %s".formatted(connection, player);
  }
}
