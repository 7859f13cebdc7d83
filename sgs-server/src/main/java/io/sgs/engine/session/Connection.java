package io.sgs.engine.session;

import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.outbox.Outbox;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import io.sgs.wire.DatagramInput;
import org.jspecify.annotations.Nullable;

/** One link of a session: it passes on what its client does, and is the outbox for the way back. */
public class Connection extends Outbox implements SessionInput, DatagramInput {
  final Session session;

  // The link's executor owns these.
  private boolean open;
  private boolean readingPaused;
  private boolean tooFast;
  private long spentNanos; // SendRate explains this.
  private RoomGateway.@Nullable Input room;

  private volatile boolean closed;

  Connection(Session session, SessionLink link) {
    super(session.sessions.outboxes.of(link), link);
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

  /** Takes a message as a plain session would, whatever {@link #newMessage} makes. */
  final void receivePlain(byte[] payload) {
    if (open) {
      receive(new Message(session, Message.NO_CHANNEL, payload));
    }
  }

  final void receivePlain(long channelId, byte[] payload) {
    if (open) {
      receive(new Message(session, Message.onChannel(channelId), payload));
    }
  }

  private void receive(Message message) {
    assert loop().isOnExecutor();
    pace(message.payloadBytes(), session.receive(this, message));
  }

  @Override
  public final void roomPacket(byte[] packet) {
    assert loop().isOnExecutor();
    if (open && !session.isEnding()) {
      if (room == null) {
        room = session.sessions.rooms.connect(this, session.identity().getName());
      }
      room.receive(packet);
      pace(packet.length, false);
    }
  }

  @Override
  public final void messageDatagram(byte[] payload) {
    if (!readingPaused) {
      receivePlain(payload);
    }
  }

  @Override
  public final void channelDatagram(long channelId, byte[] payload) {
    if (!readingPaused) {
      receivePlain(channelId, payload);
    }
  }

  /** A room's packets pass no inbox, so only the client's rate can stop them. */
  @Override
  public final void roomDatagram(byte[] packet) {
    if (!tooFast) {
      roomPacket(packet);
    }
  }

  /** Stops reading from a client that sends too fast, or whose inbox is full. */
  private void pace(int payloadBytes, boolean inboxFull) {
    SendRate rate = session.sessions.sendRate;
    spentNanos = rate.spend(spentNanos, payloadBytes);
    long pauseNanos = rate.pauseNanos(spentNanos);
    if (pauseNanos > 0 && !tooFast) {
      tooFast = true;
      loop().executeAfter(pauseNanos, this::rested);
    }
    if ((inboxFull || tooFast) && !readingPaused) {
      readingPaused = true;
      link().pauseReading();
    }
  }

  private void rested() {
    tooFast = false;
    resumeReading();
  }

  final void resumeReadingSoon() {
    loop().execute(this::resumeReading);
  }

  private void resumeReading() {
    if (readingPaused && !tooFast && !closed && !session.isInboxFull()) {
      readingPaused = false;
      link().resumeReading();
    }
  }

  @Override
  public void logout() {
    session.end(true);
  }

  @Override
  public void closed() {
    closed = true;
    finish();
    if (room != null) {
      room.closed();
    }
    session.sessions.waitingRequests.hungUp(session);
    lost();
  }

  void lost() {
    session.end(false);
  }

  /** The server has no room for a message of this client's. */
  void overloaded() {
    session.forceOff("The server is overloaded.");
  }

  /** Ends the session because of what its client sent. Any thread may call this. */
  public final void reject(String reason) {
    session.forceOff(reason);
  }

  /** Tells the client that its login is accepted. */
  void accept() {
    post(
        link -> {
          open();
          link.loginAccepted();
        });
  }

  /** Call it on the link's executor, as the client is told that it may send. */
  final void open() {
    open = true;
  }

  public final boolean isOpen() {
    return open;
  }

  /** False once a resume or a new login has replaced this link. Any thread may call this. */
  public final boolean isCurrent() {
    return session.connection() == this && !session.isEnding();
  }

  /** See {@link RoomGateway.Input#followsRoom}. Call it on the link's executor. */
  public final boolean followsRoom() {
    return room != null && room.followsRoom();
  }

  public final boolean isClosed() {
    return closed;
  }

  /** Tells the client that its session is over. */
  public void dismiss(@Nullable String reason) {
    post(new Outbound.Close(link -> link.disconnected(reason)));
  }
}
