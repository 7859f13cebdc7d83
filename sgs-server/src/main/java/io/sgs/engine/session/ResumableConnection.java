package io.sgs.engine.session;

import io.sgs.engine.outbox.Outbound;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A link of a resumable session. It numbers the client's reliable messages, and ends each run of
 * writes by saying how far both directions have come.
 */
public final class ResumableConnection extends Connection implements ResumableInput {
  /**
   * The listener is told on the link's executor, right after the client has heard that its session
   * goes on.
   */
  public interface OpenListener {
    void opened(ResumableLink link);
  }

  /** This writes nothing, and so only brings on a flush. */
  static final Outbound PROMPT = link -> {};

  private static final long UNTOLD = -1;

  private final Resumption resumption;
  private final ResumableLink link;
  private volatile boolean cut;

  // The link's executor owns these.
  private @Nullable OpenListener openListener;
  private long received;
  private long position;
  private long toldPosition = UNTOLD;
  private long toldHandled;

  public ResumableConnection(Resumption resumption, ResumableLink link) {
    super(resumption.session(), link);
    this.resumption = resumption;
    this.link = link;
  }

  public Resumption resumption() {
    return resumption;
  }

  /** Call this method on the link's executor, in the same task that made the connection. */
  public void setOpenListener(OpenListener listener) {
    openListener = listener;
  }

  public @Nullable OpenListener openListener() {
    return openListener;
  }

  void accept(byte[] key, Duration grace) {
    post(
        same -> {
          open();
          toldPosition = 0;
          link.accepted(key, grace);
          tellOpenListener();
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
          tellOpenListener();
        });
  }

  private void tellOpenListener() {
    if (openListener != null) {
      openListener.opened(link);
    }
  }

  /** Closes the link and writes nothing more, so that the client tries again. */
  public void cut() {
    cut = true;
    loop()
        .execute(
            () -> {
              finish();
              link.abort();
            });
  }

  @Override
  void lost() {
    resumption.lost(this);
  }

  @Override
  void overloaded() {
    cut();
    lost();
  }

  @Override
  public void dismiss(@Nullable String reason) {
    String words = Objects.requireNonNullElse(reason, "The server ended the session.");
    post(new Outbound.Close(same -> link.ended(words)));
  }

  @Override
  Message newMessage(long channelId, byte[] payload) {
    return new CountedMessage(resumption, channelId, payload, ++received);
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
      resumption.logOut(this);
    }
  }

  @Override
  public void acknowledge(long reached) {
    if (isOpen()) {
      resumption.acknowledge(this, Math.min(reached, position));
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
    if (cut) {
      return;
    }
    if (message instanceof LoggedMessage logged) {
      position = logged.position();
    }
    super.write(message);
  }

  @Override
  protected void flush() {
    long handled = resumption.handledCount();
    if (isOpen() && !cut && (position != toldPosition || handled != toldHandled)) {
      toldPosition = position;
      toldHandled = handled;
      link.progress(position, handled);
    }
    super.flush();
  }
}
