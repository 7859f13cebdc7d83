package io.sgs.engine.resume;

import io.sgs.engine.delivery.Logged;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.session.Connection;
import io.sgs.engine.session.Message;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A link of a resumable session. It numbers the client's reliable messages, and ends each run of
 * writes by saying how far both directions have come.
 */
final class ResumableConnection extends Connection implements ResumableInput, Guide.Follower {
  /** Writes nothing, and so only brings on a flush. */
  static final Outbound PROMPT = link -> {};

  private static final long UNTOLD = -1;

  final ResumableSession resumable;
  private final ResumableLink link;

  // The link's executor only.
  private Guide guide = Guide.NONE;
  private long received;
  private long position;
  private long toldPosition = UNTOLD;
  private long toldHandled;

  ResumableConnection(ResumableSession session, ResumableLink link) {
    super(session, link);
    this.resumable = session;
    this.link = link;
  }

  void accept(byte[] key, Duration grace) {
    post(
        same -> {
          open();
          toldPosition = 0;
          link.accepted(key, grace);
          guide.nameOtherNodes(link);
        });
  }

  /** Says that the session goes on, from the place that the client has reached. */
  void resume(byte[] key, long handled, long reached) {
    post(
        same -> {
          open();
          received = handled;
          position = reached;
          link.resumed(key, handled);
          guide.nameOtherNodes(link);
        });
  }

  /** Closes the link and says nothing, so that the client tries again. */
  void cut() {
    lane()
        .execute(
            () -> {
              finish();
              link.abort();
            });
  }

  @Override
  public void follow(Guide ofItsPort) {
    guide = ofItsPort;
  }

  @Override
  public void hearOfOtherNodes() {
    post(
        same -> {
          if (isOpen()) {
            guide.nameOtherNodes(link);
          }
        });
  }

  /** It overtakes the outbox, since the next node sends whatever the client has missed. */
  @Override
  public void leave() {
    lane()
        .execute(
            () -> {
              // A session that is ending still owes its client the last word.
              if (isOpen() && !isClosed() && !resumable.isEnding()) {
                finish();
                guide.sendAway(link);
              }
            });
  }

  @Override
  protected void dismiss(@Nullable String reason) {
    String words = Objects.requireNonNullElse(reason, "The server ended the session.");
    post(new Outbound.Farewell(same -> link.ended(words)));
  }

  @Override
  protected Message newMessage(long channelId, byte[] payload) {
    return new CountedMessage(resumable, channelId, payload, ++received);
  }

  @Override
  public void unreliableMessage(byte[] payload) {
    receivePlain(payload);
  }

  @Override
  public void unreliableChannelMessage(long channelId, byte[] payload) {
    receivePlain(channelId, payload);
  }

  @Override
  public void logout() {
    // Any other logout could overtake messages that the client has yet to send again.
    if (isOpen()) {
      resumable.logOut(this);
    }
  }

  @Override
  public void acknowledge(long reached) {
    if (isOpen()) {
      resumable.acknowledge(this, Math.min(reached, position));
    }
  }

  @Override
  public void ping() {
    if (isOpen() && toldPosition != UNTOLD) {
      toldPosition = UNTOLD;
      post(PROMPT);
    }
  }

  @Override
  protected void write(Outbound message) {
    if (message instanceof Logged logged) {
      position = logged.position();
    }
    super.write(message);
  }

  @Override
  protected void flush() {
    long handled = resumable.handledCount();
    if (isOpen() && (position != toldPosition || handled != toldHandled)) {
      toldPosition = position;
      toldHandled = handled;
      link.progress(position, handled);
    }
    super.flush();
  }
}
