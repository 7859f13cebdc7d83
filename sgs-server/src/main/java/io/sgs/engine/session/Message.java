package io.sgs.engine.session;

import io.sgs.app.ClientSessionListener;
import io.sgs.app.ObjectIOException;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.txn.Listeners;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;

/** A client's message, to its session's listener or to a channel. */
class Message extends SessionEvent {
  static final long NO_CHANNEL = 0;

  private static final int OVERHEAD_BYTES = 80;
  private static final int MAX_REPORTS_WHILE_ENDING = 16;

  private final long channelId;
  private final byte[] payload;
  private int reportsWhileEnding; // Whoever holds the session's queue owns this.

  Message(Session session, long channelId, byte[] payload) {
    super(session);
    this.channelId = channelId;
    this.payload = payload;
  }

  /** Channel ids are the client's word, and 0 must not turn its message into one to the session. */
  static long onChannel(long channelId) {
    return channelId == NO_CHANNEL ? -1 : channelId;
  }

  final int payloadBytes() {
    return payload.length;
  }

  final int inboxBytes() {
    return OVERHEAD_BYTES + payload.length;
  }

  @Override
  protected void run(Transaction txn) {
    SessionObject stored = session.storedIn(txn);
    if (stored == null || channelId < NO_CHANNEL) {
      return;
    }
    if (channelId != NO_CHANNEL) {
      // The id is the client's word, and must not make us deserialize some other object.
      if (txn.objects().findRecord(channelId, StoredRecord.CHANNEL_TAG)
          instanceof ChannelObject channel) {
        channel.received(stored, payload);
      }
      return;
    }
    ClientSessionListener listener =
        Listeners.find(txn, session.listener(), ClientSessionListener.class);
    if (listener == null) {
      throw new ObjectNotFoundException(
          "The game has removed this session's listener. Remove the session too, to disconnect it.");
    }
    listener.receivedMessage(Payloads.readOnly(payload));
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    // A listener that keeps asking for a retry must not keep its session from ending.
    if (channelId != NO_CHANNEL
        || (session.isEnding() && ++reportsWhileEnding > MAX_REPORTS_WHILE_ENDING)
        || session.storedIn(txn) == null) {
      return;
    }
    ClientSessionListener listener;
    try {
      listener = Listeners.find(txn, session.listener(), ClientSessionListener.class);
    } catch (ObjectIOException alreadyLogged) {
      return;
    }
    if (listener != null) {
      listener.messageFailed(Payloads.readOnly(payload), failure);
    }
  }

  @Override
  protected boolean mayRollBack() {
    return channelId == NO_CHANNEL;
  }

  @Override
  public void released() {
    session.handled(inboxBytes());
  }

  @Override
  public EventKind kind() {
    return EventKind.MESSAGE;
  }

  @Override
  protected String callback() {
    return channelId == NO_CHANNEL ? "receivedMessage" : "receivedMessage on channel " + channelId;
  }
}
