package io.sgs.engine.session;

import io.sgs.engine.outbox.Lane;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.outbox.Outbox;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import org.jspecify.annotations.Nullable;

/** One link of a session: it passes on what its client does, and is the outbox for the way back. */
class Connection extends Outbox implements SessionInput {
  final Session session;

  // The link's executor only.
  private boolean open;
  private boolean readingPaused;

  private volatile boolean closed;

  Connection(Session session, Lane lane, SessionLink link) {
    super(lane, link);
    this.session = session;
  }

  @Override
  public void message(byte[] payload) {
    receive(Message.NO_CHANNEL, payload);
  }

  @Override
  public void channelMessage(long channelId, byte[] payload) {
    receive(Message.onChannel(channelId), payload);
  }

  private void receive(long channelId, byte[] payload) {
    if (open) {
      receive(newMessage(channelId, payload));
    }
  }

  Message newMessage(long channelId, byte[] payload) {
    return new Message(session, channelId, payload);
  }

  final void receive(Message message) {
    if (session.receive(this, message) && !readingPaused) {
      readingPaused = true;
      link().pauseReading();
    }
  }

  final void resumeReadingSoon() {
    lane()
        .execute(
            () -> {
              if (readingPaused && !session.isPaused()) {
                readingPaused = false;
                link().resumeReading();
              }
            });
  }

  @Override
  public void logout() {
    session.end(true);
  }

  @Override
  public void closed() {
    closed = true;
    finish();
    session.lost(this);
  }

  /** Call it on the link's executor, as the client is told that it may send. */
  final void open() {
    open = true;
  }

  final boolean isOpen() {
    return open;
  }

  final boolean isClosed() {
    return closed;
  }

  /** Tells the client that its session is over. */
  void dismiss(@Nullable String reason) {
    post(new Outbound.Farewell(link -> link.disconnected(reason)));
  }
}
